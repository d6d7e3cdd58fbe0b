import type { Json } from '../../../core/json';
import { type Field, isNumeric } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { type Clause, textOf } from './clauses';
import { convert, takesDate, takesTime } from './convert';
import { abbreviates, byName, byPreposition, bySort, NAMED } from './signs';
import type { Token } from './tokens';
import { describe, findersOf, isId, isText, leavesOf, onlyLooks, requiredOf, thingOf, thingsWithIds } from './tools';
import { isWhole, isWords, place, type Value } from './values';
import { FIELD, isAmong, isFiller, TASK } from './words';

export interface Binding {
  /** A field with several values makes a call for each, unless it takes a list. */
  values: Map<Field, Json[]>;
  /** The values that no argument took. */
  spare: Value[];
  /** How strong the signs were, for each argument that was not filled by elimination. */
  signed: Map<Field, number>;
}

/** A value's claim on an argument. */
interface Claim {
  value: Value;
  field: Field;
  items: Json[];
  signs: number;
  strength: number;
}

/** A plain word is an id only if the task calls it one and nothing can look it up. */
function mayBeId(field: Field, value: Value, name: number, tool: Profile, tools: Profile[]): boolean {
  const { kind, label, items } = value;
  // The id in "patient P-2" is not that of a prescription, and "cus_1" is not that of a charge.
  const [own, things] = [thingOf(field, tool), thingsWithIds(tools)];
  const looksLike = (terms: Set<string>) =>
    kind === 'id' &&
    !describe(field).includes(` ${items.join().replace(/\d+$/, '')}`) &&
    [...terms].some((term) => abbreviates(items.join(), term));
  const isAnothers = (label?.kind === 'word' && isAmong(label.term, things)) || (looksLike(things) && !looksLike(own));
  if (name < NAMED - 1 && isAnothers) return false;
  // "#general" is a name.
  if (/^[#@]\D/.test(items.join()) && field.role === 'id') return findersOf(field, tool, tools).length === 0;
  if (!isWords(value) || /^[A-Z-]+$|\d|[./]\w/.test(items.join())) return true;
  const isCalledOne = field.role === 'id' && kind !== 'quote' ? name >= NAMED && kind !== 'known' : name > 2;
  return (isCalledOne || /\w-\w/.test(items.join())) && (value.isCalled || findersOf(field, tool, tools).length === 0);
}

function claimOf(value: Value, field: Field, clause: Clause, tool: Profile, tools: Profile[]): Claim[] {
  const items = convert(field, value, clause, tool);
  if (!items) return [];
  if (FIELD.absolute.test(describe(field)) && !items.every((item) => /^(?:[/~]|\w:)/.test(String(item)))) return [];
  const name = byName(field, value, clause, tool);
  if (isId(field) && !mayBeId(field, value, name, tool, tools)) return [];
  const signs = name + bySort(field, value) + byPreposition(field, value, tool);
  const required = requiredOf(tool.input);
  const isRequired = required.includes(field);
  // A word of the tool's description is a value only on a clear sign, or if it is given there as an example.
  const isExample = field.hints.has(value.tokens[0]?.term ?? '') && FIELD.example.test(describe(field));
  const isOwnWord = value.kind === 'known' && !isExample;
  const isStrayNumber = value.kind === 'number' && !isNumeric(field) && !isId(field) && FIELD.worded.test(field.name);
  const isParticiple =
    value.kind === 'word' && TASK.participle.test(value.items.join()) && value.preposition !== clause.verb?.word;
  const mayBeText = value.kind === 'word' && (onlyLooks(tool) ? leavesOf(tool.input) : required).some(isText);
  // "Vacuum the hallway" can only mean its one argument.
  const isOnly =
    leavesOf(tool.input).length === 1 && !!clause.verb && !value.label && !TASK.prepositions.has(value.preposition);
  let least =
    isRequired || isOnly || (value.kind === 'text' && field.role === 'query')
      ? Number(isStrayNumber || isParticiple)
      : mayBeText
        ? 2
        : 0.5;
  if (isOwnWord) least = isRequired ? 2 : 3;
  const doubt = isOwnWord ? 1.75 : Number(value.kind === 'word') / 10;
  return signs < least ? [] : [{ value, field, items, signs, strength: signs + 1.1 * Number(isRequired) - doubt }];
}

/** The claims that win, the strongest first. Equal claims cancel out, but dates and a look-up's numbers go in order. */
function settle(claims: Claim[], tool: Profile): Claim[] {
  const clash = (a: Claim, b: Claim) => a.value === b.value || a.field === b.field;
  function isSure(claim: Claim): boolean {
    const { value, field, strength } = claim;
    const rivals = claims.filter((other) => other !== claim && clash(claim, other) && other.strength >= strength);
    const goesInOrder = /^(?:date|time)$/.test(value.kind) || (value.kind === 'number' && onlyLooks(tool));
    const isPair = rivals.some((other) => other.field !== field) && rivals.every((each) => each.strength === strength);
    return rivals.length === 0 || (goesInOrder && isPair);
  }
  const won = claims.toSorted((a, b) => b.strength - a.strength).find(isSure);
  const rest = claims.filter((other) => won && !clash(won, other));
  return won ? [won, ...settle(rest, tool)] : [];
}

/** Joins loose values into stretches of free text. A value that has its place, or the name of a text, ends one. */
function stretchesOf(loose: Value[], taken: Token[], clause: Clause, fields: Field[], tool: Profile): Value[] {
  const { tokens, source, verb } = clause;
  const isQuery = onlyLooks(tool) && fields.length === 1;
  const isBreak = (token: Token) =>
    taken.includes(token) || token === verb || (!isQuery && fields.some(({ terms }) => terms.has(token.term)));
  const belongs = (token?: Token) =>
    token?.kind === 'word' && !isQuery && !isBreak(token) && !tool.nameTerms.has(token.term) && !isFiller(token.word);
  const ranges: [number, number][] = [];
  for (const value of loose.filter(({ kind }) => kind !== 'known')) {
    let from = tokens.indexOf(value.tokens[0] as Token);
    let to = from + value.tokens.length;
    while (belongs(tokens[from - 1])) from -= 1;
    while (belongs(tokens[to]) || (TASK.adverbs.has(tokens[to]?.word ?? '') && !isQuery)) to += 1;
    const last = ranges.at(-1);
    if (last && !tokens.slice(last[1], from).some(isBreak)) last[1] = to;
    else ranges.push([from, to]);
  }
  const spans = ranges.map((range) => tokens.slice(...range));
  return (isQuery && spans.length > 0 ? [spans] : spans.map((span) => [span])).map((parts) => {
    const text = parts.map((span) => (span.length === 1 ? span[0]?.value : textOf(source, span))).join(' ');
    return place({ kind: 'text', tokens: parts.flat(), items: [text] }, clause, tool);
  });
}

/** Fills a tool's arguments: from quoted texts, then from the exact values, and last as free text from what is left. */
export function bind(all: Value[], clause: Clause, tool: Profile, tools: Profile[]): Binding {
  const binding: Binding = { values: new Map(), spare: all, signed: new Map() };
  const open = () => leavesOf(tool.input).filter((field) => !binding.values.has(field));
  function fill(values: Value[], fields: Field[]): void {
    const claims = values.flatMap((value) => fields.flatMap((field) => claimOf(value, field, clause, tool, tools)));
    for (const { value, field, items, signs } of settle(claims, tool)) {
      const isInside = ({ tokens }: Value) => value.kind === 'text' && value.tokens.includes(tokens[0] as Token);
      binding.values.set(field, items);
      binding.spare = binding.spare.filter((other) => other !== value && !isInside(other));
      if (signs >= 1) binding.signed.set(field, signs);
    }
  }
  fill(all.filter(isWhole), open());
  fill(
    binding.spare.filter(({ kind }) => kind === 'id'),
    open().filter(({ name }) => name === 'code'),
  );
  const exact = open().filter((field) => !isText(field));
  fill(binding.spare, exact);

  // A date that no argument could take must not vanish into a text.
  const hasDate = leavesOf(tool.input).some((field) => takesDate(field) || takesTime(field));
  const isDate = ({ kind }: Value) => /^(?:day|date|time)$/.test(kind) && hasDate;
  // A name is kept for the look-up of an id that is missing.
  const lacksId = open().some((field) => field.required && isId(field) && findersOf(field, tool, tools).length > 0);
  const sought = lacksId ? binding.spare.find(({ kind }) => kind === 'name') : undefined;
  const loose = binding.spare.filter((value) => !isWhole(value) && !isDate(value) && value !== sought);
  const taken = all.filter((value) => !loose.includes(value)).flatMap(({ tokens }) => tokens);
  const texts = open().filter(isText);
  const stretches = stretchesOf(loose, taken, clause, texts, tool);
  // The mock passes a text on and writes none, so "a poem about cats" is no content.
  const isComposed = (field: Field) =>
    field.role === 'prose' && !onlyLooks(tool) && (tool.verb === 'send' || FIELD.content.test(field.name));
  const isRun = TASK.invoking.has(clause.verb?.word ?? '') && !TASK.objects.test(clause.tokens[1]?.word ?? '');
  const isGiven = (field: Field) =>
    field.role === 'command'
      ? isRun
      : !isComposed(field) || stretches.some((value) => byName(field, value, clause, tool) > 2);
  fill(stretches, texts.filter(isGiven));
  return binding;
}
