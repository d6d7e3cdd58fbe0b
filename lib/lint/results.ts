import { lacksResult } from '../tools/no-result';
import { type Remark, replacing } from './finding';
import type { Linted, Subject } from './subject';

export function noResult(tool: Subject, _all: readonly Subject[], { model, cases }: Linted): Remark[] {
  // The mock is free, and needs no more than an "ok" to go on.
  if ((model?.provider ?? 'mock') === 'mock' || !lacksResult(tool, cases)) return [];
  return [
    {
      level: 'warning',
      summary: 'It has no result, and only says “ok”',
      why: 'The model gets nothing to go on, so its next step is paid for and makes no sense. Add a response, or say here what the tool returns, and the support model will make one up.',
      fix: replacing([...tool.path, 'responses', 0, 'improvise'], '', ''),
    },
  ];
}
