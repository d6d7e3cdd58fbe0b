import * as z from 'zod';
import { formatCount, plural } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { limitAction } from '../action-option';
import { defineGuard } from '../guard';
import { DEFAULT_STEP_LIMIT } from '../step-limit';

export const maxSteps = defineGuard({
  id: 'max-steps',
  title: 'Max steps',
  alias: 'MAX_STEPS',
  group: 'limits',
  pinned: true,
  protectsRealRuns: true,
  stopReason: 'the agent used all its steps',
  catches: 'Any run that goes on too long, whatever the reason. The last step may still be used to answer.',
  costs: 'Nothing, but a loop burns every step up to the limit first.',
  misfires: 'A healthy task that needs more steps than the limit is cut off just the same.',
  dial: {
    option: 'limit',
    label: 'of',
    stops: [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 100, 200, 500, 1000],
  },
  example: { limit: 30, action: ['nudge', 'stop'] },
  options: z.strictObject({
    limit: z
      .int()
      .min(1)
      .max(LIMITS.steps)
      .default(DEFAULT_STEP_LIMIT)
      .meta({ title: 'Steps', description: 'The most model turns.' }),
    action: limitAction(),
  }),
  watch({ limit }) {
    let steps = 0;
    return {
      gauge: () => steps,
      on: {
        'model-replied': ({ purpose }) => {
          if (purpose === 'step') steps += 1;
        },
        'turn-wanted': ({ purpose, step }) => {
          if (purpose !== 'step' || steps < limit) return;
          return {
            key: 'over',
            message: () =>
              `The agent took ${plural(steps, 'step')}, the limit is ${formatCount(limit)}, and it wanted another.`,
            advice: 'You have used all your steps. Answer now with what you have.',
            limit,
            value: steps,
            evidence: [step],
          };
        },
      },
    };
  },
});
