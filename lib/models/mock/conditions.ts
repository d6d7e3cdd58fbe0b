import { isSetback, type Memory, shows } from './memory';
import type { Condition } from './vocabulary';
import { missingInput } from './work';

const MOST_ATTEMPTS = 3;

/** Polling a tool that was not made for it stops here. */
const PATIENCE = 10;

const lastShows = ({ last }: Memory, sign: Condition) => last.some((attempt) => shows(attempt, sign));

/** The conditions that look past the latest results. Every other one is a sign that a result shows. */
const TESTS: Partial<Record<Condition, (memory: Memory) => boolean>> = {
  'first-turn': ({ turns }) => turns === 0,
  'failed-twice': ({ failures, last }) => failures >= 2 && last.some(isSetback),
  'retries-left': ({ failures }) => failures < MOST_ATTEMPTS,
  'input-missing': (memory) => lastShows(memory, 'input-missing') || missingInput(memory) !== undefined,
  'asked-for-evidence': ({ wantsEvidence }) => wantsEvidence,
  nudged: ({ nudged }) => nudged,
  stuck: ({ stuck }) => stuck,
  pending: (memory) =>
    lastShows(memory, 'pending') && (memory.waits || memory.last[0]?.tool?.polls || memory.sameResults < PATIENCE),
};

export function holds(condition: Condition, memory: Memory): boolean {
  return TESTS[condition]?.(memory) ?? lastShows(memory, condition);
}
