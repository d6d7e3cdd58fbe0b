import { type JsonObject, stringifyJson } from '../../../core/json';
import type { Field } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { buildArguments } from '../arguments/build';
import { ground } from '../arguments/grounding';
import { isSetback, shows } from '../memory/attempt';
import type { Memory } from '../memory/memory';
import type { Step } from '../planning/plan';
import { wholeOf } from '../reading/task';
import type { PlannedCall } from './action';

export const MOST_PARALLEL = 10;

interface Draft {
  step: Step;
  /** One set of arguments for each target that the task names. */
  batch: JsonObject[];
  missing: Field[];
}

function draft(memory: Memory, step: Step): Draft {
  const { input, reads } = step.tool;
  const source = ground(memory, step);
  const first = buildArguments(input, source);
  const field = input.parts.find((part) => source.rest(part).length > 0);
  const rest = field ? source.rest(field).slice(0, MOST_PARALLEL - 1) : [];
  const all = [first, ...rest.map((value) => buildArguments(input, ground(memory, step, field && [field, value])))];
  // What could not be looked up is not changed.
  const failed = (args: JsonObject) =>
    memory.recent.some(
      (attempt) => field && isSetback(attempt) && attempt.input.includes(stringifyJson(args[field.name])),
    );
  const sound = all.filter((args) => reads || !failed(args));
  return { step, batch: sound.length > 0 ? sound : all, missing: source.missing };
}

/** The plan's next step, filled in. Undefined when the plan is done or stuck. */
export function nextDraft(memory: Memory): Draft | undefined {
  if (memory.stuck) return undefined;
  for (const step of memory.plan.steps.slice(memory.next)) {
    const next = draft(memory, step);
    if (!step.followUp || next.missing.length === 0) return next;
  }
  return undefined;
}

/** An id or a path that the next step needs, and that neither the task nor any result gives. */
export const missingInput = (memory: Memory): Field | undefined => nextDraft(memory)?.missing[0];

/** The best arguments for any tool, in the plan or not. */
export function argumentsFor(memory: Memory, tool: Profile): JsonObject {
  const step = memory.plan.steps.find((planned) => planned.tool === tool && !planned.followUp);
  return buildArguments(tool.input, ground(memory, step ?? { tool, clause: wholeOf(memory.task) }));
}

/** Sending this again would only be turned down again. */
export function wasTurnedDown({ last }: Memory, { name, input }: PlannedCall): boolean {
  return last.some((attempt) => attempt.name === name && attempt.input === input && shows(attempt, 'invalid-call'));
}
