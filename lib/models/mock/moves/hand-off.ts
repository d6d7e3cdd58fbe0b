import { HAND_OFF } from '../../../core/roles';
import { buildArguments } from '../arguments/build';
import { factLike, factNamed, findingsOf } from '../memory/findings';
import type { Memory } from '../memory/memory';
import { type Action, callOf } from './action';
import { REASONING } from './phrases';
import { valuesInTask } from './work';

/** Ends the work with these words, or, where a hand-off is asked for, with the fields that it names. */
export function conclude(memory: Memory, text: string, gaveUp = false): Action {
  const tool = memory.builtIns.find(({ name }) => name === HAND_OFF);
  if (!tool || gaveUp) return { text, gaveUp };
  const findings = findingsOf(memory);
  const fromTask = valuesInTask(memory, tool);
  const args = buildArguments(tool.input, {
    variant: 0,
    guess: () => text,
    known(field) {
      const isProse = field.role === 'prose' || /^(?:answer|result|findings?|output)$/.test(field.name);
      if (isProse && field.type === 'string' && !field.schema.enum) return text;
      return factNamed(findings, [field.name]) ?? factLike(findings, field.terms) ?? fromTask(field);
    },
  });
  return {
    calls: [callOf(tool, args)],
    lines: REASONING['hand-off'],
  };
}
