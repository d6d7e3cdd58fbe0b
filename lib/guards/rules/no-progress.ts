import * as z from 'zod';
import { plural } from '../../core/format';
import { actionOption } from '../action-option';
import { defineGuard } from '../guard';
import { type LoopRule, type Suspicion, watchLoops } from '../loops/detector';
import type { Progress } from '../loops/progress';
import { THRESHOLDS } from '../loops/thresholds';

/** What the steps did, for each way of getting nowhere. */
const WORDING = {
  stall: 'brought no new fact and changed nothing',
  waits: 'waited for something that did not change',
  drift: 'got only results that the run had already seen',
};

function findStalls(steps: number, progress: Progress): LoopRule {
  function suspect(kind: keyof typeof WORDING, limit: number, grace: number): Suspicion | undefined {
    const { since, count, steps: evidence } = progress[kind];
    if (count < limit) return undefined;
    const message = () => `${plural(count, 'step')}${since > 0 ? ` since step ${since}` : ''} ${WORDING[kind]}.`;
    const advice = () =>
      `${plural(count, 'recent step')} ${WORDING[kind]}. Try something different, or stop and say what is missing.`;
    return {
      isDue: true,
      explainsStall: true,
      grace,
      describe: () => ({ key: `${kind} ${since}`, message, advice, limit, value: count, evidence }),
    };
  }

  return {
    gauge: () => progress.stall.count,
    afterStep({ verdict, isIdle }) {
      const { driftFactor, pausePatience, slowGrace } = THRESHOLDS;
      if (verdict === 'wait') return suspect('waits', steps * pausePatience, slowGrace);
      const stall = verdict === 'stuck' ? suspect('stall', steps, 1 + progress.earnedGrace()) : undefined;
      return (isIdle && suspect('drift', steps * driftFactor, slowGrace)) || stall;
    },
  };
}

export const noProgress = defineGuard({
  id: 'no-progress',
  title: 'No progress',
  group: 'loops',
  pinned: true,
  stopReason: 'the agent kept busy without learning or changing anything',
  catches:
    'An agent that stays busy and gets nowhere: its calls may all differ, but it learns nothing and changes nothing. Waiting, and new attempts that keep getting known results, may go on ten times as long.',
  costs: 'A nudge adds a few tokens to every later step.',
  misfires: 'Distinct keyword searches that all come back empty look like one search, reworded.',
  dial: { option: 'steps', label: 'of', stops: [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20] },
  example: { steps: 8 },
  options: z.strictObject({
    steps: z
      .int()
      .min(1)
      .default(5)
      .meta({ title: 'Steps', description: 'How many such steps, with no progress between them, are too many.' }),
    action: actionOption(['note', 'nudge', 'ask', 'stop'], ['nudge', 'stop']),
  }),
  watch: ({ steps, action }, run) => watchLoops(run, 'no-progress', action, (progress) => findStalls(steps, progress)),
});
