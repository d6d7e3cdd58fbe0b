import * as z from 'zod';
import type { Call } from '../../core/events';
import { plural } from '../../core/format';
import { loopAction } from '../action-option';
import { exactSignature, looseSignature } from '../arguments/signature';
import { defineGuard } from '../guard';
import { type LoopRule, type Suspicion, watchLoops } from '../loops/detector';
import { nameSteps, withStep } from '../loops/evidence';
import { createMemory } from '../loops/memory';
import { keyOfCall } from '../loops/normalise';
import type { JudgedCall, Progress } from '../loops/progress';

/** One call, or tweaks of it, made again and again with the same result. */
interface Streak {
  key: number;
  tool: string;
  shape: number;
  count: number;
  limit: number;
  steps: number[];
  /** The run's count of changes when it began. */
  changes: number;
  isTweaked?: true;
  first: Call;
}

function noteOnSpelling({ first }: Streak, call: Call): string {
  const isRespelled = exactSignature(first) !== exactSignature(call) && looseSignature(first) === looseSignature(call);
  return isRespelled ? ' Only case, spaces or punctuation changed, so they count as one call.' : '';
}

function findRepeats(threshold: number, byResult: boolean, progress: Progress): LoopRule {
  const streaks = createMemory<Streak>();
  let latest: Streak | undefined;
  let longest = 0;

  const isCurrent = ({ changes, steps }: Streak) =>
    !byResult || (changes === progress.changes && progress.stall.since <= (steps[0] ?? 0));

  function streakBehind({ call, verdict }: JudgedCall): Streak | undefined {
    const { event, key, shape } = call;
    // A guard's refusal says nothing about what the tool would answer.
    if (!byResult || event.outcome === 'blocked') return streaks.get(key);
    if (verdict !== 'stuck' && verdict !== 'wait') return undefined;
    const mayBeTweak = verdict === 'stuck' && call.likeness !== 'different' && !call.failed && !call.search;
    const followsLatest = mayBeTweak && latest?.tool === event.tool && latest.steps.at(-1) !== event.step;
    return [followsLatest ? latest : undefined, streaks.get(key)].find((streak) => streak?.shape === shape);
  }

  function extend(judged: JudgedCall): Streak {
    const { event, key, shape } = judged.call;
    const known = streakBehind(judged);
    const { changes } = progress;
    const streak: Streak =
      known && isCurrent(known)
        ? known
        : { key: event.call, tool: event.tool, shape, count: 0, limit: threshold, steps: [], changes, first: event };
    if (streak.count > 0 && streaks.get(key) !== streak) streak.isTweaked = true;
    streak.count += 1;
    streak.steps = withStep(streak.steps, event.step);
    if (byResult && event.outcome !== 'blocked') streak.limit = threshold * judged.patience;
    streaks.set(key, streak);
    latest = streak;
    return streak;
  }

  function suspect({ key, tool, count, limit, steps }: Streak, describe: () => string): Suspicion {
    longest = Math.max(longest, count < limit ? Math.ceil((count * threshold) / limit) : threshold + count - limit);
    return {
      isDue: count >= limit,
      explainsStall: count > 1 && count > progress.stall.count,
      describe: () => ({
        key,
        message: describe(),
        advice: `You have made the same ${tool} call ${plural(count, 'time')} and learned nothing new. Change your approach, or stop and say what is missing.`,
        limit,
        value: count,
        evidence: steps,
      }),
    };
  }

  return {
    gauge: () => longest,
    afterCall(judged) {
      const streak = extend(judged);
      return suspect(streak, () => {
        const call = `${streak.isTweaked ? 'nearly ' : ''}the same ${streak.tool} call`;
        const result = byResult ? ` and got the same ${judged.call.failed ? 'error' : 'result'}` : '';
        return `${nameSteps(streak.steps, streak.count)} made ${call}${result}.${noteOnSpelling(streak, judged.call.event)}`;
      });
    },
    beforeCall(event) {
      const streak = longest >= threshold ? streaks.get(keyOfCall(event)) : undefined;
      if (!streak || !isCurrent(streak) || streak.count < streak.limit) return undefined;
      const count = streak.count + 1;
      return suspect(
        { ...streak, count, steps: withStep(streak.steps, event.step) },
        () => `The same ${event.tool} call came ${plural(count, 'time')}.`,
      );
    },
  };
}

export const repeat = defineGuard({
  id: 'repeat',
  title: 'Repeat',
  group: 'loops',
  pinned: true,
  stopReason: 'the agent kept repeating a call that told it nothing new',
  catches:
    'The same call, however it is respelled or tweaked, getting the same result. Polling and edit-test work do not count.',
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
  watch: ({ threshold, match, action }, run) =>
    watchLoops(run, 'repeat', action, (progress) => findRepeats(threshold, match === 'result', progress)),
});
