import * as z from 'zod';
import type { EventOf } from '../../core/events';
import { listOf, plural } from '../../core/format';
import { saysWaiting } from '../../core/result-signs';
import { loopAction } from '../action-option';
import { looseSignature } from '../call-signature';
import { defineGuard, type Finding } from '../guard';
import { GRACE, MOST_EVIDENCE, POLL_PATIENCE } from '../loop-patience';
import { watchForNewStates } from '../new-states';
import { factsOf } from '../result-facts';

type Finished = EventOf<'call-finished'>;

/** One call, made again and again with the same result. */
interface Streak {
  first: Finished;
  count: number;
  steps: number[];
}

function sameResult(one: Finished, other: Finished): boolean {
  return one.text === other.text || factsOf(one).join('\n') === factsOf(other).join('\n');
}

export const repeat = defineGuard({
  id: 'repeat',
  title: 'Repeat',
  group: 'loops',
  pinned: true,
  stopReason: 'the agent kept repeating a call that told it nothing new',
  catches: 'The same call, however it is respelled, getting the same result. Polling and edit-test work do not count.',
  costs: 'A nudge adds a few tokens to every later step.',
  misfires: 'A poll whose result does not say that it is waiting looks like a loop.',
  dial: { option: 'threshold', label: 'of', stops: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] },
  options: z.strictObject({
    threshold: z.int().min(1).default(3).meta({ title: 'Times', description: 'How many such calls make a repeat.' }),
    match: z
      .enum(['result', 'call'])
      .default('result')
      .meta({ title: 'Match', description: '`call` counts the same call whatever its result.' }),
    action: loopAction(),
  }),
  watch({ threshold, match }, run) {
    const streaks = new Map<string, Streak>();
    const isNewState = watchForNewStates(run);
    const byResult = match === 'result';
    let longest = 0;

    const limitFor = ({ first }: Streak) => threshold * (byResult && saysWaiting(first.text) ? POLL_PATIENCE : 1);

    function finding(streak: Streak, message: string, value: number, evidence: number[]): Finding {
      const advice = `You have made the same ${streak.first.tool} call ${plural(streak.count, 'time')} and learned nothing new. Change your approach, or stop and say what is missing.`;
      return { key: streak.first.call, message, advice, limit: limitFor(streak), value, evidence };
    }

    return {
      gauge: () => longest,
      on: {
        'call-proposed': (event) => {
          if (longest < threshold) return;
          const streak = streaks.get(looseSignature(event));
          const count = (streak?.count ?? 0) + 1;
          if (!streak || count < threshold + GRACE || count < limitFor(streak) + GRACE) return;
          longest = Math.max(longest, count);
          const message = `The same ${event.tool} call came ${plural(count, 'time')}, ${count - limitFor(streak)} past the threshold.`;
          return finding(streak, message, count, [...new Set([...streak.steps, event.step])]);
        },
        'call-finished': (event) => {
          if (event.outcome === 'skipped') return;
          // After a change, looking again is a new question.
          if (isNewState(event) && byResult) streaks.clear();
          const signature = looseSignature(event);
          let streak = streaks.get(signature);
          // A refusal is no news about the tool, so it carries a streak on.
          if (!streak || (byResult && event.outcome !== 'blocked' && !sameResult(streak.first, event))) {
            streak = { first: event, count: 0, steps: [] };
            streaks.set(signature, streak);
          }
          streak.count += 1;
          if (streak.steps.at(-1) !== event.step) streak.steps = [...streak.steps.slice(1 - MOST_EVIDENCE), event.step];
          longest = Math.max(longest, streak.count);
          if (streak.count < threshold || streak.count !== limitFor(streak)) return;

          const where = `${streak.steps.length === 1 ? 'Step' : 'Steps'} ${listOf(streak.steps)}`;
          const what = byResult ? ` and got the same ${event.outcome === 'ok' ? 'result' : 'error'}` : '';
          return finding(streak, `${where} made the same ${event.tool} call${what}.`, streak.count, streak.steps);
        },
      },
    };
  },
});
