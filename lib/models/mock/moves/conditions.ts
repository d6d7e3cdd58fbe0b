import { asText } from '../../../core/json';
import { isTarget } from '../../../text/fields';
import { type Attempt, isSetback, shows } from '../memory/attempt';
import { lastChange, readable } from '../memory/findings';
import { echoesOf } from '../memory/guesses';
import type { Memory } from '../memory/memory';
import type { Condition } from '../vocabulary';
import { dueCalls, missingInput } from './work';

const MOST_ATTEMPTS = 3;

/** Polling a tool that was not made for it stops here. */
const PATIENCE = 10;

/** Characters of history, which is about 30,000 tokens of English. */
export const BURIED_UNDER = 120_000;

const lastShows = ({ last }: Memory, sign: Condition) => last.some((attempt) => shows(attempt, sign));

function isChangeUnseen(memory: Memory): boolean {
  const { tool, args = {} } = lastChange(memory) ?? {};
  const written = args[tool?.input.parts.findLast((field) => !isTarget(field) && field.name in args)?.name ?? ''];
  if (written === undefined) return false;
  const lacksIt = ({ text }: Attempt) => !readable(text).includes(asText(written));
  return memory.last.some((attempt) => attempt.tool?.reads && shows(attempt, 'succeeded') && lacksIt(attempt));
}

/** The conditions that look past the latest results. Every other one is a sign that a result shows. */
const TESTS: Partial<Record<Condition, (memory: Memory) => boolean>> = {
  'first-turn': ({ turns }) => turns === 0,
  'failed-twice': ({ failures, last }) => failures >= 2 && last.some(isSetback),
  'retries-left': ({ failures }) => failures < MOST_ATTEMPTS,
  'input-missing': (memory) => lastShows(memory, 'input-missing') || missingInput(memory) !== undefined,
  'asked-for-evidence': ({ wantsEvidence }) => wantsEvidence,
  'change-due': (memory) => dueCalls(memory).length > 0 && memory.progress.due?.tool.reads === false,
  'change-unseen': isChangeUnseen,
  buried: ({ size }) => size > BURIED_UNDER,
  'guess-echoed': (memory) => echoesOf(memory).length > 0,
  nudged: ({ nudged }) => nudged,
  stuck: ({ progress }) => progress.stuck,
  pending: (memory) =>
    lastShows(memory, 'pending') && (memory.waits || memory.last[0]?.tool?.polls || memory.sameResults < PATIENCE),
};

export function holds(condition: Condition, memory: Memory): boolean {
  return TESTS[condition]?.(memory) ?? lastShows(memory, condition);
}
