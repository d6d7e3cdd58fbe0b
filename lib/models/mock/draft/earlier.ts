import { asText, type Json } from '../../../core/json';
import { choicesOf, type Field, isNumeric, isTarget } from '../../../text/fields';
import { overlap } from '../../../text/terms';
import type { Profile } from '../../../text/tool-profile';
import { referenceTo } from '../plan/notation';
import type { Call, Past } from './call';
import type { Match } from './choose';
import { type Clause, textOf } from './clauses';
import { wantsEmail } from './convert';
import { fill } from './fill';
import { NAMED } from './fit';
import type { Scene } from './scene';
import { isValue, type Token } from './tokens';
import { isIn } from './values';
import { FIELD, isFiller, TASK, termOf } from './words';

/** An argument that a clause does not give. */
export interface Gap {
  scene: Scene;
  clause: Clause;
  match: Match;
  field: Field;
  past: Past;
}

const GENERIC = new Set(['id', 'name', 'number', 'key', 'code', 'title', 'path'].map(termOf));

const says = ({ tokens }: Clause, words: Set<string>) => tokens.some(({ word }) => words.has(word));

/** What an argument is about: the order, in `order_id` or in the `id` of `get_order`. */
export function thingOf(tool: Profile, { terms }: Field): Set<string> {
  const own = [...terms].filter((term) => !GENERIC.has(term));
  return own.some((term) => term.length > 2) ? new Set(own) : tool.nouns;
}

/** The name under which a result would give this argument. */
export function keyFor(field: Field): string {
  return wantsEmail(field) ? 'email' : field.name.replace(/^(?:to|from|new|target|source)_(?=\w)|(?<=id)s$/gi, '');
}

/** Arguments that say which thing is meant carry over to the next clause. Those that say what to do with it do not. */
function carriesOver(tool: Profile, field: Field): boolean {
  if (tool.reads || isTarget(field) || wantsEmail(field)) return true;
  return field.type === 'string' && /other|date|url/.test(field.role) && field.way !== 'to';
}

function isSameArgument(tool: Profile, field: Field, earlier: Profile, other: Field): boolean {
  if (field.role === 'path' && other.role === 'path') return true;
  if (wantsEmail(field) && wantsEmail(other)) return other.way !== 'from';
  const isSameThing = overlap(thingOf(tool, field), thingOf(earlier, other)) > 0;
  if (field.name === other.name)
    return (
      isSameThing ||
      overlap(tool.terms, earlier.nouns) > 0 ||
      overlap(tool.terms, earlier.terms) > 1 ||
      !earlier.nouns.size ||
      !tool.nouns.size
    );
  const areNames =
    [field, other].every(({ name }) => !/[a-z]_(?!name)/i.test(name)) && /name/i.test(field.name + other.name);
  return isSameThing && field.role === other.role && !field.way && !other.way && (isTarget(field) || areNames);
}

/** The call's result could hold a value for this argument. */
function mayGive({ tool: source }: Call, tool: Profile, field: Field): boolean {
  if (/prose|title/.test(field.role) || choicesOf(field) || field.type === 'boolean') return false;
  const isAnyones = field.name === 'id' || field.name === 'name';
  return !isAnyones || overlap(tool.nouns, source.nouns) > 0 || (source.finds && tool.nouns.size === 0);
}

/** "It": the same argument of an earlier call, or a part of the result of a call about the same thing. */
export function fromEarlierCall({ scene, clause, match, field, past }: Gap): Json[] | undefined {
  const { tool, spare, values } = match;
  const picking = isTarget(field) ? spare.filter(({ word }) => !TASK.first.has(word)) : [];
  const taken = [...values.values()].flat();
  for (const [index, call] of [...past.calls.entries()].reverse()) {
    if (!call) return undefined;
    if (call.optional && isTarget(field)) continue;
    const { nameTerms, terms, reads, finds } = call.tool;
    const same = [...call.values].find(
      ([other, given]) =>
        isSameArgument(tool, field, call.tool, other) && !given.some((value) => taken.includes(value)),
    );
    const picksAnother = picking.length > 0 && (finds || picking.some(isValue));
    // Of several things, "it" or "the second" picks one, and which is not known.
    if (same && carriesOver(tool, field) && !picksAnother)
      return same[1].length === 1 || says(clause, TASK.every) ? same[1] : undefined;
    const isAbout = overlap(thingOf(tool, field), new Set([...nameTerms, ...(reads ? terms : [])])) > 0;
    if (
      !isAbout ||
      !mayGive(call, tool, field) ||
      !(isTarget(field) || (reads && !isNumeric(field) && tool.verb !== 'update'))
    )
      continue;
    if (!finds && picking.some(({ kind }) => kind === 'id' || kind === 'number')) return undefined;
    // The words that are left pick among the results: "the dentist one".
    const isQuality = (token: Token) =>
      token.kind === 'word' &&
      token !== clause.verb &&
      !match.used.has(token) &&
      !isFiller(token.word) &&
      !isIn(tool.nameTerms, token) &&
      !isIn(nameTerms, token);
    const narrowing = clause.tokens.filter(
      (token) => picking.includes(token) || (says(clause, TASK.every) && isQuality(token)),
    );
    const where = finds || !tool.reads ? narrowing.map((token) => textOf(scene, [token])).join(' ') : '';
    const which = says(clause, TASK.every) ? 'each' : says(clause, TASK.first) ? 'first' : '';
    if (isTarget(field)) match.spare = [];
    return [referenceTo(index + 1, keyFor(field), { which, where })];
  }
  return undefined;
}

/** "My order number is A-17." */
export function fromStatements(gap: Gap, least = 2.5): Json[] | undefined {
  return statedIn(gap.past.statements, gap, least) ?? statedIn(gap.past.handedOver, gap, NAMED);
}

function statedIn(statements: Clause[], { scene, match, field }: Gap, least: number): Json[] | undefined {
  const given = statements.flatMap((statement) => {
    const { values, scores, isAmbiguous } = fill(scene, statement, match.tool);
    const [score = 0, value] = [scores.get(field), values.get(field)];
    // Of two statements, the one that gives the tool more is about it.
    return value && score >= (isAmbiguous ? NAMED : least) ? { value, weight: values.size } : [];
  });
  const most = Math.max(...given.map(({ weight }) => weight));
  const likeliest = given.filter(({ weight }) => weight === most).map(({ value }) => value);
  return new Set(likeliest.map(asText)).size === 1 ? likeliest[0] : undefined;
}

/** The latest look-up may hold it under the argument's own name. If it does not, the run stops there and says so. */
export function fromLatestLook({ clause, match: { tool, spare }, field, past }: Gap): Json[] | undefined {
  const index = past.calls.findLastIndex((call) => call?.tool.reads && !(call.optional && isTarget(field)));
  const call = past.calls[index];
  const isOneOfMany = [...(call?.values.values() ?? [])].some(({ length }) => length > 1);
  if (!call || isOneOfMany || spare.some(isValue) || !mayGive(call, tool, field)) return undefined;
  // What the clause is there to change must not be written back as it was.
  const isToChange = tool.verb === 'update' || (field.way === 'to' && tool.verb !== 'send');
  const isUnsaidNumber = isNumeric(field) && (field.role !== 'amount' || says(clause, TASK.partly));
  return isTarget(field) || !(isToChange || isUnsaidNumber) ? [referenceTo(index + 1, keyFor(field))] : undefined;
}

/** Text that the task leaves to the writer: what was found, or else what was asked. */
export function composed({ clause, match: { tool, values }, field, past }: Gap): Json[] | undefined {
  const given = (role: string) => [...values].find(([other]) => other.role === role)?.[1];
  const index = past.calls.findLastIndex((call) => call?.tool.reads);
  const found = past.calls[index]?.tool.nouns;
  const passesOn = found && (says(clause, TASK.findings) || clause.tokens.some((token) => isIn(found, token)));
  const isNew = tool.verb === 'create' || tool.verb === 'send';
  if (field.role === 'title') return isNew ? (given('prose') ?? (passesOn ? [clause.text] : undefined)) : undefined;
  if (field.role !== 'prose') return undefined;
  if (FIELD.reason.test(field.name)) return [clause.text];
  if (passesOn) return [referenceTo(index + 1)];
  return isNew && FIELD.details.test(field.name) ? given('title') : undefined;
}
