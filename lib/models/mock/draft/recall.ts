// Values that a clause leaves out, and that the task has given elsewhere.
import { clipLine } from '../../../core/format';
import { asText, type Json } from '../../../core/json';
import { choicesOf, type Field, isNumeric } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { referenceTo } from '../plan/notation';
import { bind } from './bind';
import type { Call, Context } from './call';
import { type Clause, says, textOf } from './clauses';
import { isAbout, isEditor, isId, isText, onlyLooks, requiredOf, thingOf, wantsEmail } from './tools';
import { isWhole, valuesIn } from './values';
import { FIELD, TASK } from './words';

const isSetting = (field: Field) =>
  !isId(field) && !FIELD.place.test(field.name) && (!!choicesOf(field) || isNumeric(field) || field.type === 'boolean');

/** What a statement gives for an argument: a value with a sign of it, or else what the statement is about. */
export function stated(field: Field, tool: Profile, statement: Clause, tools: Profile[]): Json[] | undefined {
  // "It is closed" says how things are, and not how they are to be.
  if (isEditor(tool) && isSetting(field) && !says(statement, TASK.fresh)) return undefined;
  const all = valuesIn(statement, tool).filter((value) => (isText(field) ? isWhole(value) : value.kind !== 'known'));
  const { signed, values } = bind(all, statement, tool, tools);
  const given = values.get(field);
  // A bare number in a statement may be about anything.
  if (isNumeric(field) && !isId(field)) return (signed.get(field) ?? 0) > 2 ? given : undefined;
  if (signed.has(field) || (field.required && /\d/.test(given?.join() ?? '') && values.size > 1)) return given;
  const subject = all.filter(({ tokens }) => all.length === 1 || tokens[0] === statement.tokens[0]);
  return requiredOf(tool.input).includes(field) ? bind(subject, statement, tool, tools).values.get(field) : undefined;
}

/** What an earlier call was given for the same argument. A text, an amount or a new state is never taken over. */
export function carried(field: Field, tool: Profile, call: Call): Json[] | undefined {
  if (isText(field) || (isSetting(field) && (isNumeric(field) || isEditor(tool)))) return undefined;
  function isSame(other: Field): boolean {
    const isSameThing = isAbout(thingOf(field, tool), thingOf(other, call.tool));
    if (wantsEmail(field, tool) && wantsEmail(other, call.tool)) return true;
    if (field.name !== other.name) return isSameThing && field.role === other.role && !field.way && !other.way;
    const isSpecific = !FIELD.generic.test(field.name) || field.role === 'path' || call.tool.nouns.size === 0;
    return isSameThing || isSpecific || isAbout(call.tool.nouns, tool.terms);
  }
  return [...call.values].find(([other]) => isSame(other))?.[1];
}

/** A text that the clause does not give. */
export function missingText(
  field: Field,
  { tool, values }: Call,
  clause: Clause,
  context: Context,
): Json[] | undefined {
  const statements = context.sources.filter((source) => 'tokens' in source);
  const quoted = statements.map((statement) => stated(field, tool, statement, context.tools)).find(Boolean);
  if (quoted || onlyLooks(tool)) return quoted;
  // "Email the result to…" sends what the last look-up found.
  const at = context.steps.findLastIndex((call) => call && onlyLooks(call.tool));
  const found =
    says(clause, TASK.findings) && (values.size > 0 || !says(clause, TASK.pronouns)) ? context.steps[at] : undefined;
  if (found && field.role === 'prose') return [referenceTo(at + 1)];
  // A subject and a body stand in for each other.
  const [other] = [...values].find(([each]) => isText(each) && each.role !== field.role)?.[1] ?? [];
  if (other) return [field.role === 'title' ? clipLine(asText(other), 60) : other];
  if (found) return [[found.tool.name, ...found.values.values()].join(' ')];
  // "Reject E-3, the receipt is missing."
  const close = context.beside.filter(({ sentence }) => sentence === clause.sentence);
  const [aside, another] = close.length > 0 ? close : context.beside;
  const isAside =
    aside && !another && tool.verb !== 'send' && !FIELD.content.test(field.name) && field.role !== 'command';
  return isAside ? [textOf(aside.source, aside.tokens)] : undefined;
}
