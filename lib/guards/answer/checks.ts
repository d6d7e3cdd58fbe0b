import * as z from 'zod';
import type { EventOf } from '../../core/events';
import type { Tool } from '../../core/tool';
import type { SettingProblem } from '../guard';
import { toolName, unknownTool } from '../setting-checks';
import type { Fault } from './unfounded';

const text = (title: string, description: string) => z.string().min(1).optional().meta({ title, description });

/** Plain texts and no patterns, so that a check from a link can do no harm. */
export const checkSchema = z.strictObject({
  contains: text('Contains', 'A text that the answer must hold, in any case.'),
  lacks: text('Lacks', 'A text that the answer must not hold, in any case.'),
  called: toolName('Called', 'A tool whose latest call must have succeeded.').optional(),
  resultContains: text('Its result contains', 'With `called`: a text that its latest result must hold.'),
});

type Check = z.output<typeof checkSchema>;

export function checkProblems(check: Check, index: number, tools: readonly Tool[]): SettingProblem[] {
  const path = ['checks', index];
  if (check.called) return unknownTool([...path, 'called'], check.called, tools);
  if (check.resultContains) return [{ path: [...path, 'resultContains'], message: 'needs "called" beside it' }];
  return check.contains || check.lacks ? [] : [{ path, message: 'needs contains, lacks or called' }];
}

const holds = (whole: string, part: string) => whole.toLowerCase().includes(part.toLowerCase());

export function failedCheck(
  { contains, lacks, called, resultContains }: Check,
  answer: string,
  latest: ReadonlyMap<string, EventOf<'call-finished'>>,
): Fault | undefined {
  if (contains && !holds(answer, contains)) return { problem: `does not contain "${contains}"`, remedy: 'Include it.' };
  if (lacks && holds(answer, lacks)) return { problem: `contains "${lacks}"`, remedy: 'Leave that out.' };
  if (!called) return undefined;
  const result = latest.get(called);
  const step = result?.step;
  if (result?.outcome !== 'ok')
    return { problem: `comes before ${called} has succeeded`, remedy: `Call ${called} first.`, step };
  if (!resultContains || holds(result.text, resultContains)) return undefined;
  const problem = `comes while the latest result of ${called} does not contain "${resultContains}"`;
  return { problem, remedy: `Finish the work, then call ${called} again.`, step };
}
