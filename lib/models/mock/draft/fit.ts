import { asText } from '../../../core/json';
import { sumOf } from '../../../core/sum';
import { choicesOf, type Field, isNumeric, isTarget, type Role } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { isChinese } from '../../../text/words';
import { type Clause, refersBack } from './clauses';
import { convert, describe, wantsEmail } from './convert';
import { labelsOf, requiredOf, type Scene } from './scene';
import type { Token } from './tokens';
import { isIn, type Value } from './values';
import { CODES, FIELD, isFiller, TASK } from './words';

/** From this score on, a value is named as its argument's, and not merely of the right shape. */
export const NAMED = 4;

type Shapes = Partial<Record<Value['kind'], number>>;

/** How well each kind of value suits each kind of argument. With 0 it has to be named, and left out it never fits. */
const SHAPES: Record<Role | 'phone' | 'moment', Shapes> = {
  id: { id: 3, number: 2, text: 1, path: 0, email: 0, name: -1, word: -1 },
  path: { path: 4, text: 1, id: 1, name: 0, word: 0 },
  email: { email: 4 },
  phone: { id: 3, number: 2 },
  url: { url: 4, path: 2 },
  date: { date: 4, day: 3 },
  time: { time: 4, date: 2, day: 2 },
  moment: { date: 3, time: 3, day: 3, name: 0, word: 0, id: 0 },
  query: { text: 4, email: 2, id: 1 },
  command: { sum: 5, text: 4 },
  title: { text: 3, name: 2, phrase: 1, word: 1, id: 0 },
  prose: { text: 3.5, phrase: 0, word: 0 },
  task: { text: 3, phrase: 1, word: 1 },
  find: { text: 3, id: 2, number: 2, word: 0, name: 0 },
  replace: { text: 3, id: 1, number: 1, word: 0, name: 0 },
  amount: { number: 2 },
  page: { number: 0 },
  other: { text: 2, name: 2, id: 1.5, email: 1.5, word: 1, path: 1, url: 1, number: -1, phrase: 0, date: -2, day: -2 },
};

function shapesFor(field: Field): Shapes {
  const { name, role, type } = field;
  if (choicesOf(field)) return { choice: 5 };
  if (type === 'boolean' || type === 'object') return {};
  if (isNumeric(field)) return role === 'page' || FIELD.limit.test(name) ? SHAPES.page : SHAPES.amount;
  if (wantsEmail(field)) return SHAPES.email;
  if (FIELD.phone.test(name)) return SHAPES.phone;
  if (role === 'path' && !FIELD.place.test(name)) return { ...SHAPES.path, word: -3 };
  if (role === 'command' && name === 'code' && !field.hints.size) return { ...SHAPES.command, id: 2 };
  if (role === 'other' && FIELD.reference.test(name)) return { ...SHAPES.other, id: 3 };
  if (FIELD.recipient.test(name)) return { ...SHAPES.other, email: 4.5, text: -1 };
  if (role === 'email') return { ...SHAPES.other, email: 4 };
  const isMoment = [FIELD.starts, FIELD.ends, FIELD.moment].some((names) => names.test(name));
  return role === 'other' && isMoment ? SHAPES.moment : SHAPES[role];
}

/** A value in its clause, held against one argument of a tool. */
interface Setting {
  clause: Clause;
  tool: Profile;
  field: Field;
  value: Value;
  /** The word that may say what the value is: "account" in "to account number AC-2". */
  label?: Token;
  /** The preposition before it or its label: "to". */
  lead: string;
  /** Whether the argument is where something comes from or goes to. */
  way?: 'from' | 'to';
}

function settingOf(clause: Clause, tool: Profile, field: Field, value: Value): Setting {
  const [label, further] = value.before.filter(({ word }) => !TASK.linkers.has(word) && !/^[#:：=$€£¥]$/.test(word));
  const isNoun = label?.kind === 'word' && label !== clause.verb && !TASK.prepositions.has(label.word);
  const isEnd = field.role === 'replace' || FIELD.ends.test(field.name);
  const way = isEnd ? 'to' : (field.way ?? (FIELD.starts.test(field.name) ? 'from' : undefined));
  return { clause, tool, field, value, label, lead: (isNoun ? further : label)?.word ?? '', way };
}

const isMoney = ({ kind, before, after }: Value) =>
  kind === 'number' && [before[0], after].some((token) => TASK.money.has(token?.word ?? ''));
const isPlain = ({ kind }: Value) => kind === 'name' || kind === 'word';

function isRuledOut({ things }: Scene, { clause, tool, field, value, label, lead, way }: Setting): boolean {
  const isOwnLabel =
    [field.terms, field.hints, tool.nouns].some((terms) => isIn(terms, label)) ||
    (field.name === 'id' && isIn(tool.terms, label));
  const namesThing = ({ term, word }: Token) =>
    things.has(term) || (TASK.money.has(word) && !way && !FIELD.currency.test(field.name));
  return [
    way === 'from' ? TASK.to.has(lead) : way === 'to' && TASK.from.has(lead),
    // "From open to closed" gives an old value, and "by 5" a difference.
    !way &&
      !isTarget(field) &&
      TASK.from.has(lead) &&
      TASK.to.has(value.after?.word ?? '') &&
      /choice|number/.test(value.kind),
    value.kind === 'number' &&
      TASK.by.has(lead) &&
      !FIELD.difference.test(field.name) &&
      !(isIn(field.terms, value.after) && TASK.extending.has(clause.verb?.word ?? '')),
    isMoney(value) && isTarget(field),
    // A plain word after a number is its unit, and one before a quotation leads up to it.
    value.kind === 'word' &&
      value.before[0]?.kind === 'number' &&
      !way &&
      (value.before[1] !== clause.verb || TASK.of.has(value.after?.word ?? '')) &&
      !isIn(field.terms, value.after),
    value.kind === 'word' && !!value.after?.quoted,
    // In "the Biology department offers", the label belongs to the name before it.
    value.kind === 'word' && label === value.before[0] && value.before[1]?.kind === 'name' && isIn(field.terms, label),
    // In "drop her from MATH200", the first argument is "her".
    refersBack(clause) &&
      field === requiredOf(tool.input)[0] &&
      label?.word === lead &&
      !way &&
      requiredOf(tool.input).length > 1 &&
      !isAbbreviation(asText(value.value), field.terms),
    // In "my credit card" and "every overdue invoice", the word describes the thing and is not its id.
    field.role === 'id' && value.kind === 'word' && things.has(value.after?.term ?? ''),
    // "Customer C-1" is no order id, and neither is the word "order".
    field.role === 'id' &&
      !!label &&
      label !== clause.verb &&
      things.has(label.term) &&
      !isOwnLabel &&
      !(clause.mood === 'look' && value.before[0]?.word === 'is'),
    value.kind === 'word' && field.role !== 'title' && value.tokens.every(namesThing) && !isIn(field.terms, label),
  ].includes(true);
}

type Signs = [holds: boolean, weight: number][];

/** The argument's name, or its description's words, stand beside the value. */
function byLabel({ clause, tool, field, value, label }: Setting): Signs {
  const own = new Set([...field.terms].filter((term) => term !== 'id'));
  const isGeneric = FIELD.generic.test(field.name);
  const names = isGeneric ? new Set([...own, ...tool.nouns]) : own;
  const noun =
    label === clause.verb && (isGeneric || field.role === 'replace' || field.role === 'id') ? undefined : label;
  const unit = value.after?.word === '%' ? { term: 'percent' } : value.after;
  const isNamed = field.role === 'title' || /name/i.test(field.name);
  return [
    [isIn(names, noun), own.has(noun?.term ?? '') ? 4.5 : 4],
    [isIn(names, unit), 3],
    // "User bob", "the kitchen light": the thing's own name is its first argument.
    [
      !isGeneric &&
        field === requiredOf(tool.input)[0] &&
        [noun, unit].some((token) => isIn(tool.nouns, token)) &&
        value.before[0]?.kind !== 'number',
      1.5,
    ],
    [isPlain(value) && value.tokens.length > 1 && isIn(names, value.tokens.at(-1)), 1],
    [!isIn(names, noun) && label !== clause.verb && isIn(field.hints, label), 2],
    [isIn(field.hints, unit), value.kind === 'number' ? 4 : 1],
    [isNamed && value.before.slice(0, 2).some(({ word }) => TASK.naming.has(word)), 4],
    [value.kind === 'id' && isAbbreviation(asText(value.value), names), 1.5],
  ];
}

function byPreposition({ clause, tool, field, value, label, lead, way }: Setting): Signs {
  const goesTo = TASK.to.has(lead) || (field.role === 'replace' && TASK.with.has(lead));
  const isNext = label?.word === lead;
  const isNew = goesTo && isNext && !tool.reads && !isTarget(field);
  const isGeneric = FIELD.generic.test(field.name);
  const subject = value.before.slice(label && value.before.indexOf(label) + 1)[0];
  const following = value.after?.word ?? '';
  return [
    [way === 'to' ? goesTo : way === 'from' && TASK.from.has(lead), 4],
    // "Set the state to closed", "a limit of 5".
    [
      (isNew || (TASK.of.has(lead) && value.kind === 'number')) &&
        isIn(field.terms, subject) &&
        !/name/i.test(field.name),
      4,
    ],
    [isNew && !way && (!isGeneric || !!tool.target), 1.5],
    [isNew && !way && !isGeneric && clause.tokens.some((token) => isIn(field.terms, token)), 1.5],
    [way === 'from' && (TASK.to.has(following) || (value.before[0]?.kind === 'number' && value.kind !== 'number')), 1],
    [way === 'to' && TASK.at.has(lead) && tool.reads, 2],
    [isPlain(value) && TASK.of.has(lead) && field === requiredOf(tool.input)[0], 0.5],
    [TASK.about.has(lead) && /word|phrase/.test(value.kind) && FIELD.reason.test(field.name), 1],
    [field.role === 'find' && TASK.with.has(following), 4],
    [isPlain(value) && TASK.at.has(lead) && FIELD.place.test(field.name), 2],
    [isPlain(value) && (TASK.with.has(lead) || TASK.possessive.has(following)) && FIELD.person.test(field.name), 1.5],
    [TASK.about.has(lead) && isNext && /word|phrase/.test(value.kind) && /title|prose/.test(field.role), 2],
  ];
}

/** The value looks like what the argument is named for, or like an example in its description. */
function byLooks({ clause, tool, field, value }: Setting): Signs {
  const { name, hints } = field;
  const [text, described, before] = [asText(value.value), describe(field), value.before[0]];
  const prefix = /^[A-Za-z]+[-_]/.exec(text)?.[0];
  return [
    [isMoney(value) && (field.role === 'amount' || FIELD.money.test(name)), 4],
    [FIELD.limit.test(name) && (TASK.counting.has(before?.word ?? '') || isIn(tool.nouns, value.after)), 4],
    [FIELD.quantity.test(name) && value.kind === 'number' && before === clause.verb, 2],
    [isTarget(field) && before?.word === '#', 3],
    [value.kind === 'id' && !!prefix && described.includes(prefix), 3],
    [isPlain(value) && FIELD.example.test(described) && value.tokens.every(({ term }) => hints.has(term)), 3],
    [/^v?\d+\.\d/.test(text) && /version|tag/i.test(name), 3],
    [/^[#@]/.test(text) && /channel|handle/i.test(name), 3],
    [(CODES.has(value.tokens[0]?.word ?? '') || /^[A-Z]{3}$/.test(text)) && FIELD.currency.test(name), 2],
  ];
}

/** "INV-7" is likely to be an invoice. */
function isAbbreviation(id: string, terms: ReadonlySet<string>): boolean {
  const letters = /^[a-z]{1,6}/i.exec(id)?.[0].toLowerCase() ?? '';
  const shape = new RegExp(`^${[...letters].join('.*')}`);
  return letters !== '' && [...terms].some((term) => shape.test(term));
}

/** How sure it is that a value belongs to an argument. 0 or less: it does not. */
export function scoreValue(scene: Scene, clause: Clause, tool: Profile, field: Field, value: Value): number {
  const shapes = shapesFor(field);
  const shape = shapes[value.kind] ?? (value.tokens[0]?.quoted ? shapes.text : undefined);
  if (shape === undefined || convert(field, value) === undefined) return 0;
  const setting = settingOf(clause, tool, field, value);
  if (isRuledOut(scene, setting)) return 0;
  const evidence = sumOf([...byLabel(setting), ...byPreposition(setting), ...byLooks(setting)], ([holds, weight]) =>
    holds ? weight : 0,
  );
  // A plain word that the tool itself explains is seldom a value: "shipping" in "the shipping status".
  const isExplained =
    (value.kind === 'word' || /^[A-Z]{2,}s$/.test(asText(value.value))) &&
    value.tokens.every((token) => tool.terms.has(token.term) || isIn(labelsOf(tool), token));
  if (isExplained && evidence < 3) return 0;
  // With nothing to say what it is, a plain word has to be the verb's object, or all that a look-up needs.
  const opener = value.before.find(({ kind, word }) => kind !== 'number' && !isFiller(word) && !TASK.listing.has(word));
  const isListed = TASK.listing.has(value.before[0]?.word ?? '');
  const isObject =
    isListed ||
    (opener === clause.verb && !TASK.prepositions.has(setting.lead)) ||
    isChinese(value.tokens[0]?.word ?? '');
  const isStray =
    value.kind === 'word' && evidence === 0 && !isObject && !(tool.reads && requiredOf(tool.input).length === 1);
  return isStray ? 0 : shape + evidence;
}
