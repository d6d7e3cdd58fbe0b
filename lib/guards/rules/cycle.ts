import * as z from 'zod';
import { formatList, plural } from '../../core/format';
import { actionOption } from '../action-option';
import { defineGuard } from '../guard';
import { type LoopRule, type Suspicion, watchLoops } from '../loops/detector';
import { withStep } from '../loops/evidence';
import { createMemory } from '../loops/memory';
import type { Progress } from '../loops/progress';

interface Move {
  /** The same for the same call with the same result. */
  key: number;
  tool: string;
  step: number;
}

/** Each of the latest `matched` moves equals the one `period` before it. */
interface Repetition {
  period: number;
  matched: number;
  steps: number[];
}

const MOST_NAMED = 8;

/** Finds the sequence, of any length, that the latest moves repeat, in constant time for each. */
function createSequence() {
  const moves: Move[] = [];
  const places = createMemory<number>();
  let found: Repetition | undefined;
  return {
    add(move: Move, isStuck: boolean): Repetition | undefined {
      const place = moves.push(move) - 1;
      const earlier = places.get(move.key);
      places.set(move.key, place);
      if (!isStuck || earlier === undefined) found = undefined;
      else if (found && moves[place - found.period]?.key === move.key) {
        found = { ...found, matched: found.matched + 1, steps: withStep(found.steps, move.step) };
      } else found = { period: place - earlier, matched: 1, steps: [move.step] };
      // One move, over and over, is a repeat.
      return found && found.period > 1 ? found : undefined;
    },
    latestTools: (count: number): string[] => moves.slice(-count).map(({ tool }) => tool),
  };
}

type Wording = (rounds: number) => { message: string; advice: string };

function findCycles(limit: number, progress: Progress): LoopRule {
  const [calls, writes] = [createSequence(), createSequence()];
  /** Two writes that undo each other, whatever is read between them, and the stall in which they do. */
  let undoing: (Repetition & { since: number }) | undefined;
  let most = 0;

  const wordUndoing: Wording = (rounds) => ({
    message: `Edits with ${formatList([...new Set(writes.latestTools(2))])} undid each other for ${plural(rounds, 'round')}.`,
    advice: 'Your edits undo each other. Find one change that meets both needs, or stop and explain the conflict.',
  });

  function wordCircle(period: number): Wording {
    const named = calls.latestTools(Math.min(period, MOST_NAMED));
    const tools = (period > MOST_NAMED ? ['…', ...named] : named).join(' → ');
    return (rounds) => ({
      message: `The same ${plural(period, 'call')} (${tools}) came round ${plural(rounds, 'time')} with the same results.`,
      advice: `You are going round in a circle: ${tools}. Act on what you already know, or stop and say what is missing.`,
    });
  }

  function suspect({ period, matched, steps }: Repetition, isOnCycle: boolean, word: Wording): Suspicion {
    const rounds = 1 + Math.floor(matched / period);
    most = Math.max(most, rounds);
    return {
      isDue: rounds >= limit && isOnCycle,
      explainsStall: undoing !== undefined || (rounds > 1 && matched >= progress.stall.count),
      describe: () => ({ key: progress.stall.since, ...word(rounds), limit, value: rounds, evidence: steps }),
    };
  }

  return {
    gauge: () => most,
    afterCall({ call, verdict }) {
      const { tool, step } = call.event;
      const { since } = progress.stall;
      const isWrite = call.write !== undefined && call.tone !== 'failed';
      // A write's receipt may differ each time.
      const move = { key: isWrite ? call.key : call.key + call.shape, tool, step };
      const isStuck = verdict === 'stuck';
      const circle = calls.add(move, isStuck);
      if (isWrite) {
        const found = writes.add(move, isStuck);
        undoing = found?.period === 2 ? { ...found, since } : undefined;
      } else if (undoing?.since !== since) undoing = undefined;
      if (undoing) return suspect(undoing, isWrite, wordUndoing);
      return circle && suspect(circle, true, wordCircle(circle.period));
    },
  };
}

export const cycle = defineGuard({
  id: 'cycle',
  title: 'Cycle',
  group: 'loops',
  stopReason: 'the agent was going round in circles',
  catches:
    'A sequence of calls, of any length, that comes round again with the same results; two edits that undo each other.',
  costs: 'A nudge adds a few tokens to every later step.',
  misfires: 'Watching several things in turn looks like a cycle when none of them changes or says to wait.',
  dial: { option: 'rounds', label: 'of', stops: [2, 3, 4, 5, 6, 8, 10] },
  example: { rounds: 3 },
  options: z.strictObject({
    rounds: z
      .int()
      .min(2)
      .default(2)
      .meta({ title: 'Rounds', description: 'How many times round the same sequence make a cycle.' }),
    action: actionOption(['note', 'nudge', 'ask', 'stop'], ['nudge', 'stop']),
  }),
  watch: ({ rounds, action }, run) => watchLoops(run, 'cycle', action, (progress) => findCycles(rounds, progress)),
});
