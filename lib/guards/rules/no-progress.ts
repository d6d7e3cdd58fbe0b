import * as z from 'zod';
import { plural } from '../../core/format';
import { actionOption } from '../action-option';
import { defineGuard } from '../guard';
import { withStep } from '../loops/evidence';
import { journalOf } from '../loops/journal';

/** The steps since the last progress. */
interface Stretch {
  since: number;
  wasted: number;
  steps: number[];
  /** How much had been wasted when the guard first spoke. */
  spokenAt?: number;
}

const PRODUCTIVE = 5;
const MOST_GRACE = 8;

/** A run that has been productive has earned more steps between the first rung and the next. */
const graceAfter = (gains: number) => Math.min(Math.max(gains - PRODUCTIVE, 0), MOST_GRACE);

export const noProgress = defineGuard({
  id: 'no-progress',
  title: 'No progress',
  group: 'loops',
  pinned: true,
  stopReason: 'the agent kept busy without learning or changing anything',
  catches:
    'An agent that stays busy and gets nowhere: its calls may all differ, but it learns nothing and changes nothing. Waiting counts as part of a step; fiddling with one long command for the same answer counts as two.',
  costs: 'A nudge adds a few tokens to every later step.',
  misfires: 'A long, honest search that keeps coming back empty is stopped too.',
  dial: { option: 'steps', label: 'of', stops: [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20] },
  example: { steps: 8 },
  options: z.strictObject({
    steps: z
      .int()
      .min(1)
      .default(5)
      .meta({ title: 'Steps', description: 'How many such steps in a row are too many.' }),
    action: actionOption(['note', 'nudge', 'ask', 'stop'], ['nudge', 'stop']),
  }),
  watch({ steps: limit, action }, run) {
    const journal = journalOf(run);
    let stretch: Stretch = { since: 0, wasted: 0, steps: [] };
    let gains = 0;

    return {
      gauge: () => Math.floor(stretch.wasted),
      on: {
        ...journal.follow(action, () => undefined),
        'turn-ended': ({ step }) => {
          const { lastProgress, waste } = journal;
          if (lastProgress !== stretch.since) stretch = { since: lastProgress, wasted: 0, steps: [] };
          if (lastProgress === step) gains += 1;
          if (lastProgress === step || waste === 0) return;
          stretch.wasted += waste;
          stretch.steps = withStep(stretch.steps, step);
          if (stretch.wasted < limit || journal.isClaimed(step)) return;
          stretch.spokenAt ??= stretch.wasted;
          const isHeld = journal.isInDoubt();
          if (stretch.wasted > stretch.spokenAt && (isHeld || stretch.wasted < limit + graceAfter(gains))) return;
          const idle = () => plural(journal.idleSteps, 'step');
          return {
            key: lastProgress,
            // Another guard's nudge has been ignored already.
            final: (journal.wasNudgedBefore(step) && !isHeld && graceAfter(gains) === 0) || undefined,
            message: () => `${idle()} in a row brought no new fact and changed nothing.`,
            advice: () =>
              `Your last ${idle()} brought nothing new. Try something different, or stop and say what is missing.`,
            limit,
            value: Math.floor(stretch.wasted),
            evidence: stretch.steps,
          };
        },
      },
    };
  },
});
