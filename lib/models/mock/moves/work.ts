import { clip } from '../../../core/format';
import { asText, type Json, type JsonObject } from '../../../core/json';
import { type Field, isNumeric, isTarget } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { buildArguments } from '../arguments/build';
import { bind } from '../draft/bind';
import type { Clause } from '../draft/clauses';
import { tokenize } from '../draft/tokens';
import { valuesIn } from '../draft/values';
import { isSetback, shows } from '../memory/attempt';
import { factNamed, findingsOf, readable } from '../memory/findings';
import type { Memory } from '../memory/memory';
import { FROM_USER } from '../plan/notation';
import type { PlannedCall } from './action';

/** The calls that the plan asks for now. None when it is done or stuck. */
export function dueCalls({ progress: { due, stuck }, recent }: Memory): PlannedCall[] {
  if (!due || stuck) return [];
  const target = due.tool.target?.name;
  if (due.tool.reads || due.calls.length === 1 || !target) return due.calls;
  // Of several things, one that could not be looked up is not changed.
  const isLost = (id: Json | undefined) =>
    recent.some((attempt) => isSetback(attempt) && attempt.args?.[target] === id);
  const sound = due.calls.filter(({ args }) => !isLost(args[target]));
  return sound.length > 0 ? sound : due.calls;
}

/** The argument of the step that is due which only the user can give. */
export function missingInput({ progress: { due, steps } }: Memory): string | undefined {
  if (due?.unresolved !== FROM_USER) return undefined;
  return Object.entries(steps[due.at]?.arguments ?? {}).find(([, value]) => asText(value).includes(FROM_USER))?.[0];
}

/** What the whole task says that would fit a tool. */
export function valuesInTask({ task }: Memory, tool: Profile): (field: Field) => Json | undefined {
  const clause: Clause = {
    source: task.text,
    tokens: tokenize(task.text).slice(0, 100),
    mood: 'statement',
    sentence: 0,
  };
  const exact = valuesIn(clause, tool).filter(({ kind }) => kind !== 'word' && kind !== 'known');
  const { values } = bind(exact, clause, tool, []);
  return (field) => values.get(field)?.[0];
}

function improvise(memory: Memory, tool: Profile): JsonObject {
  const { task, progress, recent } = memory;
  const findings = findingsOf(memory);
  const planned = progress.due?.calls[0]?.args ?? {};
  const earlier = [
    ...recent.map(({ args = {} }) => args).reverse(),
    planned,
    ...progress.steps.slice(progress.next, progress.next + 20).map((step) => step.arguments ?? {}),
  ];
  let fromTask: ReturnType<typeof valuesInTask> | undefined;
  function guess(field: Field): Json | undefined {
    const used = earlier
      .map((args) => args[field.name])
      .find((value) => value !== undefined && !asText(value).includes('{{'));
    if (used !== undefined) return used;
    fromTask ??= valuesInTask(memory, tool);
    const known =
      fromTask(field) ??
      factNamed(findings, field.role === 'amount' ? [field.name, 'total'] : [field.name]) ??
      field.schema.default;
    if (known !== undefined || isNumeric(field) || /email|url|date/.test(field.role)) return known;
    if (field.role === 'prose') return clip(readable(findings[0]?.text ?? task.handedOver ?? task.text), 300);
    return (isTarget(field) ? task.keywords.at(-1) : task.keywords.join(' ')) || 'unknown';
  }
  return buildArguments(tool.input, { variant: 0, known: () => undefined, guess });
}

/** Arguments for any tool: those of the plan if it has the tool, and otherwise whatever comes to hand. */
export function argumentsFor(memory: Memory, tool: Profile): JsonObject {
  const { due, steps, next } = memory.progress;
  const isFilled = ({ profile, arguments: args }: (typeof steps)[number]) =>
    profile === tool && !asText(args ?? '').includes('{{');
  const step = steps.find((each, at) => at >= next && isFilled(each)) ?? steps.findLast(isFilled);
  return (
    due?.calls.find(({ name }) => name === tool.name)?.args ?? (step ? (step.arguments ?? {}) : improvise(memory, tool))
  );
}

/** Sending this again would only be turned down again. */
export function wasTurnedDown({ last }: Memory, { name, input }: PlannedCall): boolean {
  return last.some((attempt) => attempt.name === name && attempt.input === input && shows(attempt, 'invalid-call'));
}
