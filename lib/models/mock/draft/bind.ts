import type { Json } from '../../../core/json';
import { type Field, isNumeric } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { type Clause, textOf } from './clauses';
import { convert, takesDate, takesMoney, takesTime, unitOf } from './convert';
import type { Token } from './tokens';
import { describe, findersOf, isEditor, isId, isText, leavesOf, onlyLooks, requiredOf, thingOf } from './tools';
import type { Value } from './values';
import { CODES, FIELD, isAmong, isFiller, TASK, UNITS, verbsLike } from './words';

/** A value, with the words around it that say what it is. */
export interface Place {
  value: Value;
  /** The word before it that may name it: "state" in "the state to closed". */
  label?: Token;
  next?: Token;
  /** Words such as "called" or "about" stand before it. */
  isNamed: boolean;
  preposition: string;
  /** "$", "%", "minutes" or whatever else follows a number. */
  unit: string;
}

export interface Binding {
  /** A field with several values makes a call for each, unless it takes a list. */
  values: Map<Field, Json[]>;
  /** The values that no argument took. */
  spare: Value[];
  /** The arguments whose values showed a sign of them, and were not got by elimination. */
  signed: Set<Field>;
}

export function placeOf(value: Value, { tokens, verb }: Clause, tool: Profile): Place {
  const before = tokens.slice(0, tokens.indexOf(value.tokens[0] as Token)).reverse();
  const [first, second] = tokens.slice(tokens.indexOf(value.tokens.at(-1) as Token) + 1);
  const next = first?.word === '-' ? second : first;
  const links = ({ word }: Token) =>
    TASK.linkers.has(word) || TASK.money.has(word) || (isEditor(tool) ? word === 'to' : word === 'of');
  const label = before.find((token) => !links(token));
  const isOwn = ({ term }: Token) => tool.nouns.has(term) || leavesOf(tool.input).some(({ terms }) => terms.has(term));
  const lead = before.find((token) => TASK.prepositions.has(token.word) || !(links(token) || isOwn(token)));
  return {
    value,
    label: label === verb ? undefined : label,
    next,
    isNamed: before.slice(0, 2).some(({ word }, n) => TASK.naming.has(word) && (n === 0 || links(before[0] as Token))),
    preposition: lead?.word ?? '',
    unit: TASK.money.has(before[0]?.word ?? '') ? '$' : (next?.word ?? ''),
  };
}

/** The words beside the value name the argument. */
function byName(
  field: Field,
  { value, label, next, isNamed, preposition }: Place,
  clause: Clause,
  tool: Profile,
): number {
  const names = new Set([...field.terms, ...(isText(field) ? [] : thingOf(field, tool))]);
  const closeness = (token?: Token) =>
    token?.kind !== 'word' ||
    (/^(?:word|known)$/.test(value.kind) && token === label && /[^su]s$/.test(token.word) && !field.name.endsWith('s'))
      ? 0
      : names.has(token.term)
        ? 4
        : isAmong(token.term, names)
          ? 3
          : Number(field.hints.has(token.term));
  const isSpokenOf = clause.tokens.some(({ term }) =>
    [...verbsLike(term), term].some((each) => isAmong(each, field.terms)),
  );
  return Math.max(
    field.role === 'replace'
      ? 0
      : closeness(label) + (label && field.terms.has(label.term) ? 0.25 / field.terms.size : 0),
    value.kind === 'number' && isId(field)
      ? 0
      : closeness(next) - (value.kind === 'number' ? -0.5 : 0.5) * Math.sign(closeness(next)),
    isNamed && FIELD.name.test(field.name) ? 5 : 0,
    // "Change the title of issue 5 to…"
    isSpokenOf && !isId(field) && TASK.to.has(preposition) && isEditor(tool) ? 2 : 0,
  );
}

/** The value is of the kind that the argument is for. */
function byKind(field: Field, { value: { kind, items, fits }, unit, label }: Place, tool: Profile): number {
  const [text = ''] = items;
  const prefix = /^[a-z]+(?=[-_]?\d)/i.exec(text)?.[0].toLowerCase();
  if (fits) return 3;
  switch (kind) {
    case 'id':
      if (text.startsWith('#')) return 2 * Number(FIELD.channel.test(field.name));
      if (/^v?\d+\.\d/.test(text) && FIELD.version.test(field.name)) return 3;
      if (/^[\d+(][\d ()-]{7,}$/.test(text) && FIELD.phone.test(describe(field))) return 3;
      return (
        Number(isId(field)) +
        Number(
          !!prefix &&
            (field.name.startsWith(prefix.charAt(0)) || describe(field).toLowerCase().includes(` ${prefix}-`)),
        )
      );
    case 'number':
      if (UNITS.has(unit)) return unitOf(field) || FIELD.duration.test(field.name) ? 3 : 0;
      if (TASK.money.has(unit) || CODES.has(unit)) return 3 * Number(takesMoney(field));
      if (TASK.counting.has(label?.word ?? '')) return 2 * Number(FIELD.limit.test(field.name));
      if (TASK.percent.has(unit)) return 2 * Number(FIELD.percent.test(describe(field)));
      return Number(
        text.length > 3 && !text.includes('.') && !takesMoney(field)
          ? isId(field) || FIELD.phone.test(field.name)
          : isNumeric(field) && !isId(field) && requiredOf(tool.input).includes(field),
      );
    case 'date':
    case 'day':
      return takesDate(field) ? 2 : 1;
    case 'time':
      return takesTime(field) ? 2.5 : 0;
    case 'email':
      return 2 * Number(field.role === 'email' || FIELD.recipient.test(field.name) || FIELD.person.test(field.name));
    case 'address':
      return 2 * Number(FIELD.place.test(field.name));
    case 'quote':
      return isText(field)
        ? field.role === (/[.!?]$/.test(text) ? 'prose' : 'title')
          ? 1.25
          : 1
        : Number(field.role === 'find');
    case 'message':
      return field.role === 'prose' ? 2 : 1;
    case 'reason':
      return 2 * Number(field.role === 'prose');
    default:
      return 2 * Number(field.role === kind || (CODES.has(text.toLowerCase()) && FIELD.code.test(describe(field))));
  }
}

/** The preposition before the value is the one that the argument takes. Below zero, it rules the argument out. */
function byPreposition(field: Field, { value: { kind }, preposition }: Place): number {
  const way = FIELD.starts.test(field.name) ? 'from' : FIELD.ends.test(field.name) ? 'to' : field.way;
  const [isFrom, isTo] = [TASK.from.has(preposition), TASK.to.has(preposition)];
  if (field.role === 'replace') return isTo || preposition === 'with' ? 3 : 0;
  if (way && (isFrom || isTo)) return isFrom === (way === 'from') ? 2 : -9;
  if (isText(field)) return Number(TASK.topic.has(preposition) && field.role !== 'prose');
  if (isNumeric(field))
    return Number(
      FIELD.upTo.test(field.name)
        ? TASK.under.has(preposition)
        : isTo || (preposition === 'for' && FIELD.party.test(field.name)),
    );
  if (way === 'to' && preposition === 'in') return 1;
  if (!/^(?:word|name|known|quote|id|email)$/.test(kind)) return 0;
  if (FIELD.place.test(field.name)) return Number(TASK.at.has(preposition) || isTo || isFrom);
  return Number(FIELD.person.test(field.name) && kind !== 'known' && (TASK.with.has(preposition) || isTo));
}

/**
 * Gives each value to the argument of which it shows the strongest signs. A required argument takes a value that shows
 * none, if it is the only one left. Equal claims cancel out, unless they are dates or a look-up's numbers, which go in order.
 */
function assign(binding: Binding, fields: Field[], clause: Clause, tool: Profile, tools: Profile[]): void {
  const required = requiredOf(tool.input);
  const hasText = leavesOf(tool.input).some((field) => isText(field) && required.includes(field));
  const things = new Set(
    tools.flatMap((other) =>
      leavesOf(other.input)
        .filter(isId)
        .flatMap((field) => [...field.terms].filter((term) => !FIELD.generic.test(term))),
    ),
  );
  let claims = binding.spare.flatMap((value) => {
    const place = placeOf(value, clause, tool);
    return fields.flatMap((field) => {
      const items = convert(field, place, clause, tool);
      const name = byName(field, place, clause, tool);
      const signs = name + byKind(field, place, tool) + byPreposition(field, place);
      const isWords = /^(?:word|name|known|quote)$/.test(value.kind);
      // A plain word is an id only if the task calls it one and nothing can look it up.
      const isCode =
        /^[A-Z]+$|\w-\w/.test(value.items[0] ?? '') ||
        (value.kind === 'quote' && /\d|[./]\w/.test(value.items[0] ?? ''));
      const isNoId =
        isWords &&
        isId(field) &&
        !isCode &&
        (name < 2 ||
          (field.role === 'id' && (name < 4 || value.kind === 'known') && value.kind !== 'quote') ||
          (!place.isNamed && findersOf(field, tool, tools).length > 0));
      const isNeeded = required.includes(field);
      const isExample =
        value.kind === 'known' && field.hints.has(value.tokens[0]?.term ?? '') && FIELD.example.test(describe(field));
      const least =
        value.kind === 'known' && !isExample
          ? 2
          : value.kind === 'number' &&
              !isNumeric(field) &&
              !isId(field) &&
              (FIELD.place.test(field.name) || FIELD.person.test(field.name))
            ? 1
            : !isNeeded
              ? hasText && value.kind === 'word'
                ? 2
                : 1
              : 0;
      // The id in "patient P-2" is not that of a prescription.
      const isOthers = isId(field) && name < 3 && place.label?.kind === 'word' && isAmong(place.label.term, things);
      if (
        !items ||
        isNoId ||
        isOthers ||
        signs < least ||
        (value.kind === 'known' && !isExample && !isNeeded && name < 3.5 && !CODES.has(value.tokens[0]?.word ?? ''))
      )
        return [];
      const doubt = value.kind === 'known' && !isExample ? 1.75 : value.kind === 'word' ? 0.1 : 0;
      return { value, field, items, signs, strength: signs + 1.1 * Number(isNeeded) - doubt };
    });
  });
  claims.sort((a, b) => b.strength - a.strength);
  type Claim = (typeof claims)[number];
  const clash = (a: Claim, b: Claim) => a.value === b.value || a.field === b.field;
  const goesInOrder = ({ value: { kind } }: Claim) =>
    /^(?:date|time)$/.test(kind) || (kind === 'number' && onlyLooks(tool));
  function isSure(claim: Claim): boolean {
    const rivals = claims.filter((other) => other !== claim && clash(claim, other) && other.strength >= claim.strength);
    const isPair =
      rivals.some(({ field }) => field !== claim.field) && rivals.every(({ strength }) => strength === claim.strength);
    return rivals.length === 0 || (goesInOrder(claim) && isPair);
  }
  for (let won = claims.find(isSure); won; won = claims.find(isSure)) {
    const { field, items, value, signs } = won;
    binding.values.set(field, items);
    binding.spare = binding.spare.filter((other) => other !== value);
    if (signs > 0) binding.signed.add(field);
    claims = claims.filter((other) => other.value !== value && other.field !== field);
  }
}

/** Joins the values that are left into stretches of free text. A value that has its place, or a text's name, ends one. */
function stretchesIn(spare: Value[], all: Value[], clause: Clause, open: Field[], tool: Profile): Value[] {
  const { tokens, source } = clause;
  const taken = all.filter((value) => !spare.includes(value)).flatMap((value) => value.tokens);
  const isBreak = (token: Token) =>
    taken.includes(token) ||
    token === clause.verb ||
    open.some(({ terms, role }) => role !== 'query' && terms.has(token.term));
  const isQuery = open.some(({ role }) => role === 'query');
  const belongs = (token?: Token) =>
    token?.kind === 'word' &&
    !isBreak(token) &&
    !tool.nameTerms.has(token.term) &&
    !TASK.looking.has(token.word) &&
    !isFiller(token.word);
  const stretches: [number, number][] = [];
  for (const value of spare.filter(({ kind }) => kind !== 'known')) {
    let [from, to] = [tokens.indexOf(value.tokens[0] as Token), tokens.indexOf(value.tokens.at(-1) as Token) + 1];
    while (belongs(tokens[from - 1]) && !onlyLooks(tool)) from -= 1;
    while (belongs(tokens[to]) && !onlyLooks(tool)) to += 1;
    const last = stretches.at(-1);
    if (last && !tokens.slice(last[1], from).some(isBreak)) last[1] = to;
    else stretches.push([from, to]);
  }
  const spans = stretches.map(([from, to]) => tokens.slice(from, to));
  const texts = spans.map((span) => (span.length === 1 ? (span[0]?.value ?? '') : textOf(source, span)));
  if (isQuery && spans.length > 0) return [{ kind: 'word', tokens: spans.flat(), items: [texts.join(' ')] }];
  return spans.map((span, n) => ({ kind: 'word', tokens: span, items: texts.slice(n, n + 1) }));
}

/** Fills a tool's arguments from these values: first the exact ones, then free text from what is left. */
export function bind(all: Value[], clause: Clause, tool: Profile, tools: Profile[]): Binding {
  const binding: Binding = { values: new Map(), spare: all, signed: new Set() };
  const open = () => leavesOf(tool.input).filter((field) => !binding.values.has(field));
  function round(values: Value[], fields: Field[]): void {
    const part = { ...binding, spare: values };
    assign(part, fields, clause, tool, tools);
    const used = values.filter((value) => !part.spare.includes(value));
    const isUsed = (value: Value) =>
      used.some((each) => each === value || (!all.includes(each) && each.tokens.includes(value.tokens[0] as Token)));
    binding.spare = binding.spare.filter((value) => !isUsed(value));
  }
  const isWhole = ({ kind }: Value) => /^(?:quote|message|reason)$/.test(kind);
  round(all.filter(isWhole), open());
  round(
    binding.spare,
    open().filter((field) => !isText(field)),
  );

  // A date that an open argument could not take must not vanish into a text.
  const hasOwnPlace = ({ kind }: Value) =>
    /^(?:day|date|time)$/.test(kind) && open().some((field) => takesDate(field) || takesTime(field));
  const texts = open().filter(isText);
  const loose = binding.spare.filter((value) => !isWhole(value) && !hasOwnPlace(value));
  const stretches = stretchesIn(loose, all, clause, texts, tool);
  // The mock passes a text on, and writes none: "a poem about cats" is no content.
  const isGiven = (field: Field) =>
    field.role !== 'prose' ||
    onlyLooks(tool) ||
    stretches.some((value) => byName(field, placeOf(value, clause, tool), clause, tool) > 2);
  round(stretches, texts.filter(isGiven));
  const query = open().find(({ role }) => role === 'query');
  if (
    query &&
    onlyLooks(tool) &&
    !requiredOf(tool.input).includes(query) &&
    stretches[0]?.tokens.every(
      (token) => binding.spare.some(({ tokens }) => tokens.includes(token)) || isFiller(token.word),
    )
  ) {
    binding.values.set(query, stretches[0].items);
    binding.spare = binding.spare.filter((value) => !loose.includes(value));
  }
  return binding;
}
