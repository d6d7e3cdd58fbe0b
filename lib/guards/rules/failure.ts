import * as z from 'zod';
import { didRun } from '../../core/events';
import { plural } from '../../core/format';
import type { Tool } from '../../core/tool';
import { actionOption } from '../action-option';
import { defineGuard, type RunView } from '../guard';
import { type LoopRule, watchLoops } from '../loops/detector';
import { nameSteps, withStep } from '../loops/evidence';
import { createMemory } from '../loops/memory';
import type { Progress } from '../loops/progress';
import { remedyFor } from '../loops/remedy';
import type { Observation } from '../loops/verdict';

/** One failure, met again and again with nothing gained or changed in between. */
interface Attempts {
  key: number;
  count: number;
  steps: number[];
  changes: number;
}

/** A declared tool says when it fails. A report of failing tests is its success. */
function hasFailed(call: Observation, tool: Tool | undefined): boolean {
  const { outcome } = call.event;
  const isDeclared = tool !== undefined && !tool.sideEffectUnknown;
  return outcome === 'ok' ? call.failed && !isDeclared : call.failed && didRun(outcome);
}

function findRetries(retries: number, tools: RunView['tools'], progress: Progress): LoopRule {
  const failures = createMemory<Attempts>();
  let most = 0;

  function count(cause: string, { call, step }: Observation['event']): Attempts {
    const known = failures.get(cause);
    const isRetry = known?.changes === progress.changes && progress.stall.since <= (known.steps.at(-1) ?? 0);
    const attempts = isRetry ? known : { key: call, count: 0, steps: [], changes: progress.changes };
    // Calls made side by side were made before the model saw any of them fail.
    if (attempts.steps.at(-1) !== step) attempts.count += 1;
    attempts.steps = withStep(attempts.steps, step);
    failures.set(cause, attempts);
    return attempts;
  }

  return {
    gauge: () => most,
    afterCall({ call, verdict, patience }) {
      // An error whose numbers are getting somewhere is not the same error.
      const isEasing = call.hasAdvanced && verdict !== 'stuck';
      if (isEasing || !hasFailed(call, tools.get(call.event.tool))) return undefined;
      const { tool, text } = call.event;
      const { isFinal, lacks, advice } = remedyFor(text);
      const { key, count: times, steps } = count(lacks ?? `${tool} ${call.shape}`, call.event);
      const retried = times - 1;
      most = Math.max(most, retried);
      const cause = lacks ? `, for want of ${lacks}` : ` in ${tool}`;
      const why = isFinal ? 'The error says that a retry cannot work' : 'No retries are left';
      return {
        isDue: retried >= (isFinal ? 1 : (retries + 1) * patience - 1),
        explainsStall: retried > 0 && times > progress.stall.count,
        describe: () => ({
          key,
          message: `${nameSteps(steps, times)} met the same failure${cause}. ${why}.`,
          advice: `${tool} has failed ${plural(times, 'time')} in the same way. ${advice}`,
          limit: isFinal ? 0 : retries,
          value: retried,
          evidence: steps,
        }),
      };
    },
  };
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
  watch: ({ retries, action }, run) =>
    watchLoops(run, 'failure', action, (progress) => findRetries(retries, run.tools, progress)),
});
