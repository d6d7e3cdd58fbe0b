import { HAND_OFF } from '../../../core/roles';
import { buildArguments } from '../arguments/build';
import { ground } from '../arguments/grounding';
import { factLike, factNamed, findingsOf } from '../memory/findings';
import type { Memory } from '../memory/memory';
import { wholeOf } from '../reading/task';
import { type Action, callOf } from './action';

/** Ends the work with these words, or, where a hand-off is asked for, with the fields that it names. */
export function conclude(memory: Memory, text: string): Action {
  const tool = memory.builtIns.find(({ name }) => name === HAND_OFF);
  if (!tool) return { text };
  const findings = findingsOf(memory);
  const fromTask = ground(memory, { tool, clause: wholeOf(memory.task) });
  const args = buildArguments(tool.input, {
    ...fromTask,
    known(field) {
      const isProse = field.role === 'prose' || /^(?:answer|result|findings?|output)$/.test(field.name);
      if (isProse && field.type === 'string' && !field.schema.enum) return text;
      return factNamed(findings, [field.name]) ?? factLike(findings, field.terms) ?? fromTask.known(field);
    },
  });
  return {
    calls: [callOf(tool, args)],
    lines: [['The hand-off has set fields. I fill them from the results.', '按交接格式填写结果。']],
  };
}
