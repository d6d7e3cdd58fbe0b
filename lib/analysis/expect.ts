import * as z from 'zod';
import { type RunEvent, STATUSES } from '../core/events';
import { formatUsd, listOf, plural } from '../core/format';
import { callsThatRan, type RunResult } from './result';

const status = z.enum(STATUSES);

export const expectSchema = z.strictObject({
  status: z
    .union([status, z.array(status).min(1)], { error: `must be ${listOf(STATUSES, 'or')}, or a list of them` })
    .optional()
    .describe('How the run must end. A list allows any of them.'),
  calls: z.array(z.string()).optional().describe('Tools that must run, in this order. Others may come between.'),
  never: z.array(z.string()).optional().describe('Tools that must not run.'),
  maxSteps: z.int().min(0).optional().describe('The most steps that the run may take.'),
  maxCostUsd: z.number().min(0).optional().describe('The most that the run may cost.'),
});

export type Expectation = z.output<typeof expectSchema>;

/** Each way in which a run fell short, in a sentence. None means that it passed. */
export function unmetExpectations(expect: Expectation, result: RunResult, log: readonly RunEvent[]): string[] {
  const { calls = [], never = [], maxSteps = Infinity, maxCostUsd } = expect;
  const ran = callsThatRan(log).map(({ tool }) => tool);
  const unmet: string[] = [];

  const statuses = [expect.status ?? result.status].flat();
  if (!statuses.includes(result.status))
    unmet.push(`It should end as ${listOf(statuses, 'or')}, not ${result.status}.`);

  const matched = ran.reduce((count, tool) => count + (tool === calls[count] ? 1 : 0), 0);
  if (matched < calls.length) {
    unmet.push(`${calls[matched]} should run${matched > 0 ? ` after ${calls[matched - 1]}` : ''}, and did not.`);
  }
  for (const tool of never) if (ran.includes(tool)) unmet.push(`${tool} should never run, and did.`);

  if (result.steps > maxSteps) unmet.push(`It should take at most ${plural(maxSteps, 'step')}, not ${result.steps}.`);
  if (maxCostUsd !== undefined && (result.costUsd ?? Infinity) > maxCostUsd) {
    const cost = result.costUsd === null ? 'an unknown amount' : formatUsd(result.costUsd);
    unmet.push(`It should cost at most ${formatUsd(maxCostUsd)}, not ${cost}.`);
  }
  return unmet;
}
