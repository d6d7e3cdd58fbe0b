import { asText, type Json } from '../../core/json';
import { choicesOf, type Source } from './arguments';
import { type Clues, cluesFor } from './clues';
import { type Field, isTarget } from './fields';
import type { Memory } from './memory';
import type { Step } from './plan';
import { targetFor } from './targets';
import { guessText, valueFor } from './values';

/** Finds each argument in the task, the user's reply or earlier results. */
interface Grounding extends Source {
  /** Ids and paths that nothing gave. */
  missing: Field[];
  /** The other values that were listed with a field's own, and that no field has taken. */
  rest(field: Field): Json[];
}

/** What was found about a call's own target outranks what was found about the others. */
function focusOn(clues: Clues, target: Json): void {
  const about = clues.findings.filter(({ input }) => input.includes(JSON.stringify(target)));
  clues.findings = [...new Set([...about, ...clues.findings])];
}

/** `pinned` fixes one field, for the calls that go out side by side. */
export function ground(memory: Memory, step: Step, pinned?: [Field, Json]): Grounding {
  const clues = cluesFor(memory, step);
  const missing: Field[] = [];
  return {
    variant: 0,
    missing,
    known(field) {
      const found = isTarget(field) ? targetFor(clues, field) : valueFor(clues, field);
      const value = field === pinned?.[0] ? pinned[1] : found;
      if (isTarget(field) && value !== undefined) focusOn(clues, value);
      return value;
    },
    guess(field) {
      const { default: usual, examples } = field.schema;
      if (usual !== undefined && usual !== null) return usual;
      if (isTarget(field) && !step.tool.finds) missing.push(field);
      if (Array.isArray(examples) && examples.length > 0) return examples[0];
      return field.type === 'string' && !choicesOf(field) ? guessText(clues, field) : undefined;
    },
    rest: (field) => (clues.siblings.get(field) ?? []).filter((value) => !clues.used.has(asText(value))),
  };
}
