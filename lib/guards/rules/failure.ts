import * as z from 'zod';
import { didRun } from '../../core/events';
import { plural } from '../../core/format';
import { actionOption } from '../action-option';
import { defineGuard } from '../guard';
import { GRACE, nameSteps, withStep } from '../loops/evidence';
import { journalOf } from '../loops/journal';
import { createMemory } from '../loops/memory';
import type { Reading } from '../loops/reading';
import { remedyFor } from '../loops/remedy';

/** One failure, met again and again with nothing gained or changed in between. */
interface Attempts {
  key: number;
  count: number;
  steps: number[];
  changes: number;
  /** The count at which the guard first spoke. */
  spokenAt?: number;
}

/** A plain error that names another thing is another mistake. A structured one has a code, whatever it echoes. */
function causeOf({ facts, shape }: Reading, isStructured: boolean): number {
  return isStructured ? shape : facts.reduce((sum, { wording }) => sum + wording, 0);
}

export const failure = defineGuard({
  id: 'failure',
  title: 'Failure',
  group: 'loops',
  stopReason: 'the agent kept retrying something that was not going to work',
  catches:
    'Running into the same error again: once if the error is permanent, several times if it may pass. The advice depends on what went wrong, such as to ask for a missing detail or to wait out a rate limit.',
  costs: 'A nudge adds a few tokens to every later step.',
  misfires: 'Different mistakes that all get one vague error look like retries of the same one.',
  dial: { option: 'retries', label: 'of', stops: [0, 1, 2, 3, 4, 5, 6, 8, 10] },
  example: { retries: 1 },
  options: z.strictObject({
    retries: z
      .int()
      .min(0)
      .default(2)
      .meta({ title: 'Retries', description: 'How often a failure that might recover may be tried again.' }),
    action: actionOption(['note', 'nudge', 'ask', 'stop'], ['nudge', 'stop']),
  }),
  watch({ retries, action }, run) {
    const journal = journalOf(run);
    const failures = createMemory<Attempts>();
    let most = 0;

    /** A declared tool says when it fails. A report of failing tests is its success. */
    function hasFailed({ event, tone, isDeclared }: Reading): boolean {
      if (event.outcome !== 'ok') return didRun(event.outcome);
      return tone === 'failed' && !isDeclared;
    }

    function attempt(cause: string, { call, step }: Reading['event']): Attempts {
      const known = failures.get(cause);
      const isRetry = known?.changes === journal.changes && journal.lastProgress <= (known.steps.at(-1) ?? 0);
      const attempts = isRetry ? known : { key: call, count: 0, steps: [], changes: journal.changes };
      // Calls made side by side were made before the model saw any of them fail.
      if (attempts.steps.at(-1) !== step) attempts.count += 1;
      attempts.steps = withStep(attempts.steps, step);
      failures.set(cause, attempts);
      return attempts;
    }

    return {
      gauge: () => most,
      on: journal.follow(action, (seen) => {
        if (!hasFailed(seen.reading)) return;
        const { tool, step } = seen.reading.event;
        const { isFinal, isStructured, lacks, advice } = remedyFor(seen.reading);
        const attempts = attempt(lacks ?? `${tool} ${causeOf(seen.reading, isStructured)}`, seen.reading.event);
        const retried = attempts.count - 1;
        const limit = isFinal ? 0 : retries;
        most = Math.max(most, retried);
        if (retried < (isFinal ? 1 : (retries + 1) * seen.patience - 1)) return;
        if (!isStructured && journal.isClaimed(step)) return;
        attempts.spokenAt ??= retried;
        if (retried > attempts.spokenAt && (retried < attempts.spokenAt + GRACE || (!isFinal && journal.isInDoubt())))
          return;
        const why = isFinal ? 'The error says that a retry cannot work' : 'No retries are left';
        return {
          key: attempts.key,
          message: `${nameSteps(attempts.steps)} met the same failure${lacks ? `, for want of ${lacks}` : ` in ${tool}`}. ${why}.`,
          advice: `${tool} has failed ${plural(attempts.count, 'time')} in the same way. ${advice}`,
          limit,
          value: retried,
          evidence: attempts.steps,
        };
      }),
    };
  },
});
