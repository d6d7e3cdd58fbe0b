import * as z from 'zod';
import { formatCount, plural } from '../../core/format';
import { actionOption } from '../action-option';
import { defineGuard } from '../guard';

/** To compact on every step would pay for a summary each time, and save next to nothing. */
const FEWEST_NEW_TURNS = 2;

export const compact = defineGuard({
  id: 'compact',
  title: 'Compact',
  group: 'context',
  stopReason: 'the history grew too long',
  catches:
    'A history that buries the instructions. Old turns become a summary; the system prompt, the task and failed attempts stay.',
  costs: "The log's summary is free. The model's is a paid call, made only if the budget allows.",
  misfires: 'A detail that the summary leaves out has to be looked up again.',
  dial: { option: 'atTokens', label: 'of', stops: [500, 1000, 2000, 4000, 8000, 16_000, 24_000, 48_000, 100_000] },
  example: { atTokens: 8000, keep: 3, summary: 'model' },
  options: z.strictObject({
    atTokens: z
      .int()
      .min(1)
      .default(24_000)
      .meta({ title: 'At tokens', description: 'The size of history that is too long.' }),
    keep: z
      .int()
      .min(1)
      .default(5)
      .meta({ title: 'Keep', description: 'How many of the latest turns stay as they are.' }),
    summary: z.enum(['log', 'model']).default('log').meta({ title: 'Summary', description: 'Who writes the summary.' }),
    action: actionOption(['note', 'rewrite', 'stop'], 'rewrite'),
  }),
  watch({ atTokens, keep, summary }) {
    let size = 0;
    let turns = 0;
    let lastSmall = 0;
    /** When it last fired, and the size that this left. */
    let last: { turns: number; left?: number } | undefined;

    /** After a compaction that left too much, wait until the kept turns can be dropped or the history has doubled. */
    function shouldCompact(): boolean {
      if (!last) return turns > keep;
      const added = turns - last.turns;
      return added >= FEWEST_NEW_TURNS && (added >= keep || size >= 2 * (last.left ?? size));
    }

    return {
      gauge: () => size,
      on: {
        'turn-ended': () => {
          turns += 1;
          return undefined;
        },
        'user-spoke': ({ by }) => {
          if (by) turns += 1;
          return undefined;
        },
        'turn-wanted': ({ purpose, input, step }) => {
          if (purpose !== 'step') return;
          size = input.history;
          if (last) last.left ??= size;
          if (size <= atTokens) lastSmall = step;
          if (size <= atTokens || !shouldCompact()) return;
          last = { turns };
          return {
            key: lastSmall,
            message: `The history holds ${formatCount(size)} tokens, and all but the last ${keep === 1 ? 'turn' : plural(keep, 'turn')} are due for a summary at ${formatCount(atTokens)}.`,
            limit: atTokens,
            value: size,
            evidence: [step],
            rewrite: { kind: 'compact', keep, by: summary },
          };
        },
      },
    };
  },
});
