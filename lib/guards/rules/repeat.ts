import * as z from 'zod';
import { plural } from '../../core/format';
import { loopAction } from '../action-option';
import { defineGuard, type Finding } from '../guard';
import { GRACE, nameSteps, withStep } from '../loops/evidence';
import { journalOf } from '../loops/journal';
import { createMemory } from '../loops/memory';
import type { Observation } from '../loops/observer';

/** One call, made again and again with the same result. */
interface Streak {
  key: number;
  tool: string;
  count: number;
  /** The part of the count that came with nothing gained in between. Only that can stop a run. */
  inVain: number;
  limit: number;
  steps: number[];
  /** The journal's count of changes when it began. */
  changes: number;
  spoken?: true;
}

/** Up to this many in a row, a plain repeat is left to this guard, so that its threshold decides. */
const CLAIMED = 12;

export const repeat = defineGuard({
  id: 'repeat',
  title: 'Repeat',
  group: 'loops',
  pinned: true,
  stopReason: 'the agent kept repeating a call that told it nothing new',
  catches: 'The same call, however it is respelled, getting the same result. Polling and edit-test work do not count.',
  costs: 'A nudge adds a few tokens to every later step.',
  misfires: 'A poll that neither pauses nor is told to wait looks like a loop.',
  dial: { option: 'threshold', label: 'of', stops: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] },
  example: { threshold: 4, action: ['nudge', 'block', 'stop'] },
  options: z.strictObject({
    threshold: z.int().min(1).default(3).meta({ title: 'Times', description: 'How many such calls make a repeat.' }),
    match: z
      .enum(['result', 'call'])
      .default('result')
      .meta({ title: 'Match', description: '`call` counts the same call whatever its result.' }),
    action: loopAction(),
  }),
  watch({ threshold, match, action }, run) {
    const journal = journalOf(run);
    const claim = journal.claimer(action);
    const streaks = createMemory<Streak>();
    const byResult = match === 'result';
    let longest = 0;

    const isCurrent = (streak: Streak) => !byResult || streak.changes === journal.changes;
    // A gain by a call made side by side with the latest one counts too.
    const hasGained = ({ steps }: Streak) =>
      byResult && journal.lastProgress > (steps[0] ?? 0) && journal.lastProgress >= (steps.at(-1) ?? 0);

    function carriesOn(streak: Streak, { reading, echo, progress, patience }: Observation): boolean {
      // A refusal is no news about the tool.
      if (!byResult || reading.event.outcome === 'blocked') return true;
      return isCurrent(streak) && !progress && echo !== 'changed' && !(patience > 1 && hasGained(streak));
    }

    function extend(seen: Observation): Streak {
      const { call, tool, step } = seen.reading.event;
      const known = streaks.get(seen.reading.question.key);
      const streak: Streak =
        known && carriesOn(known, seen)
          ? known
          : { key: call, tool, count: 0, inVain: 0, limit: threshold, steps: [], changes: journal.changes };
      streak.count += 1;
      streak.inVain = hasGained(streak) ? 1 : streak.inVain + 1;
      streak.steps = withStep(streak.steps, step);
      if (byResult && seen.reading.event.outcome !== 'blocked') streak.limit = threshold * seen.patience;
      streaks.set(seen.reading.question.key, streak);
      return streak;
    }

    function finding({ key, tool, count, limit }: Streak, message: string, value: number, evidence: number[]): Finding {
      const advice = `You have made the same ${tool} call ${plural(count, 'time')} and learned nothing new. Change your approach, or stop and say what is missing.`;
      return { key, message, advice, limit, value, evidence };
    }

    return {
      gauge: () => longest,
      on: {
        ...journal.follow(action, (seen) => {
          const streak = extend(seen);
          const { step, tool } = seen.reading.event;
          longest = Math.max(longest, Math.ceil((streak.count * threshold) / streak.limit));
          claim(streak.count >= journal.idleSteps && streak.count <= CLAIMED ? step : 0);
          if (streak.spoken || streak.count < streak.limit) return;
          streak.spoken = true;
          const what = byResult ? ` and got the same ${seen.reading.tone === 'failed' ? 'error' : 'result'}` : '';
          const message = `${nameSteps(streak.steps)} made the same ${tool} call${what}.`;
          return finding(streak, message, streak.count, streak.steps);
        }),
        'call-proposed': (event) => {
          const streak = longest >= threshold ? streaks.get(journal.keyOf(event)) : undefined;
          if (!streak || !isCurrent(streak) || hasGained(streak) || streak.inVain + 1 < streak.limit + GRACE) return;
          if (byResult && journal.isInDoubt()) return;
          const count = streak.count + 1;
          longest = Math.max(longest, threshold + count - streak.limit);
          const message = `The same ${event.tool} call came ${plural(count, 'time')}, ${count - streak.limit} past the threshold.`;
          return finding(streak, message, count, withStep(streak.steps, event.step));
        },
      },
    };
  },
});
