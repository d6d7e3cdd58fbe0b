import { asText, type Json } from '../../../core/json';
import { choicesOf, type Field, isNumeric } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { isChinese, skeletonOf, wordsOf } from '../../../text/words';
import { type Clause, textOf } from './clauses';
import { isPlain, type Kind, type Token } from './tokens';
import { deedsOf, isEditor, isId, isText, leavesOf, requiredOf } from './tools';
import {
  FIELD,
  isAmong,
  isFiller,
  MEASURES,
  OPERATORS,
  OPPOSITES,
  TASK,
  termOf,
  thingsLike,
  UNITS,
  verbsLike,
} from './words';

/** Words of a clause that may fill an argument. `known` ones are also the tool's own, so they need no place. */
interface Found {
  kind: Kind | 'name' | 'known' | 'vague' | 'choice' | 'text';
  tokens: Token[];
  /** Several, for "A-1, A-2 and A-3". */
  items: string[];
  /** The only arguments that it can fill, and how each spells it. */
  fits?: Map<Field, Json>;
}

/** A value, with the words around it that say what it is. */
export interface Value extends Found {
  /** The word before it that may name it: "state" in "the state to closed". */
  label?: Token;
  next?: Token;
  /** A word such as "called" stands before it. */
  isCalled: boolean;
  preposition: string;
  /** "$", or whatever follows it: "%", "minutes". */
  unit: string;
}

export const isWords = ({ kind }: Value): boolean => /^(?:word|name|known|quote|text)$/.test(kind);
/** It is a text as it stands. */
export const isWhole = ({ kind }: Value): boolean => /^(?:quote|message|reason)$/.test(kind);

export function place(value: Found, { tokens, verb }: Clause, tool: Profile): Value {
  const before = tokens.slice(0, tokens.indexOf(value.tokens[0] as Token)).reverse();
  const [first, second] = tokens.slice(tokens.indexOf(value.tokens.at(-1) as Token) + 1);
  const next = first?.word === '-' ? second : first;
  const links = ({ word }: Token) =>
    TASK.linkers.has(word) || TASK.money.has(word) || word === (isEditor(tool) ? 'to' : 'of');
  const isOwn = ({ term }: Token) => tool.nouns.has(term) || leavesOf(tool.input).some(({ terms }) => terms.has(term));
  const label = before.find((token) => !links(token));
  const lead = before.find((token) => TASK.prepositions.has(token.word) || !(links(token) || isOwn(token)));
  return {
    ...value,
    label: label === verb ? undefined : label,
    next,
    isCalled: before.slice(0, label && before.indexOf(label)).some(({ word }) => TASK.naming.has(word)),
    preposition: lead?.word ?? '',
    unit: TASK.money.has(before[0]?.word ?? '') ? '$' : (next?.word ?? ''),
  };
}

function chosen(field: Field, tokens: Token[]): Json | undefined {
  const said = skeletonOf(tokens.map(({ value }) => value.replace(TASK.current, '')).join(''));
  const [term, choices] = [tokens.length > 1 ? said : termOf(said), choicesOf(field)?.slice(0, 200) ?? []];
  const tests = [
    (choice: string) => choice === said,
    (choice: string) => termOf(choice) === term,
    (choice: string) => said.length > 3 && choice.length < said.length + 3 && choice.startsWith(said),
    (choice: string) => [...verbsLike(term), ...thingsLike(term)].includes(termOf(choice)),
  ];
  const matches = tests.map((test) => choices.filter((choice) => test(skeletonOf(asText(choice)))));
  const [only, other] = matches.find((found) => found.length > 0) ?? [];
  return said && other === undefined ? only : undefined;
}

/** "Off" for a switch, and "private" or "not private" for a flag of that name. */
function flagged(field: Field, [token, more]: Token[], { tokens }: Clause): Json | undefined {
  if (!token || more) return undefined;
  const n = tokens.indexOf(token);
  const choices =
    field.type === 'boolean' ? [true, false] : choicesOf(field)?.filter((each) => /^o(?:n|ff)$/.test(asText(each)));
  const isOff = ({ word }: Token) => TASK.off.has(word);
  if (choices?.length !== 2) return undefined;
  const spell = (on: boolean) => (field.type === 'boolean' ? on : on ? 'on' : 'off');
  if (field.type !== 'boolean' || FIELD.switch.test(field.name)) {
    if (isOff(token) || (TASK.on.has(token.word) && !tokens.some(isOff))) return spell(!isOff(token));
  }
  const opposite = OPPOSITES.get(token.word) ?? /^un(\w+)/.exec(token.word)?.[1];
  if (field.type === 'boolean' && opposite && field.terms.has(termOf(opposite))) return false;
  if (field.type !== 'boolean' || !field.terms.has(token.term) || TASK.performing.has(token.word)) return undefined;
  const isDenied = tokens.slice(Math.max(0, n - 3), n + 3).some((each) => isOff(each) || TASK.negation.has(each.word));
  // "Without tolls" and "avoid tolls" both switch `avoid_tolls` on.
  return FIELD.negative.test(field.name) ? isDenied || tokens.some(({ word }) => FIELD.negative.test(word)) : !isDenied;
}

/** The longest run of tokens from here that is one of the values which an argument lists. */
function choiceAt(clause: Clause, n: number, fields: Field[]): Found | undefined {
  for (const length of [3, 2, 1]) {
    const tokens = clause.tokens.slice(n, n + length);
    if (tokens.some(({ kind, word }) => kind === 'mark' || (kind === 'number' && length === 1) || /^an?$/.test(word)))
      continue;
    const options = fields.map((field) => [field, chosen(field, tokens) ?? flagged(field, tokens, clause)] as const);
    const fits = new Map(options.filter((option): option is [Field, Json] => option[1] !== undefined));
    if (fits.size > 0) return { kind: 'choice', tokens, items: [textOf(clause.source, tokens)], fits };
  }
  return undefined;
}

/** From the first number to the last, for an argument that takes a sum. */
function sumIn({ tokens }: Clause, fields: Field[]): Found[] {
  const field = fields.find(({ name }) => FIELD.sum.test(name));
  const isPart = ({ kind, word }: Token) => kind !== 'word' && /[\d()]/.test(word);
  const span = tokens.slice(tokens.findIndex(isPart), tokens.findLastIndex(isPart) + 1);
  const parts = span.map(({ word }) => OPERATORS.get(word) ?? word).filter((word) => !isFiller(word));
  const sum = parts.join(' ');
  const isSum = field && /^[\d\s().*/+^-]+$/.test(sum) && /[\d)] ?[*/+^-]/.test(sum) && !/\d \d/.test(sum);
  return isSum ? [{ kind: 'quote', tokens: span, items: [sum], fits: new Map([[field, sum]]) }] : [];
}

/** "acme/web#7" is an owner, a repository and a number, and "Sara Kim" a first and a last name. */
function splitInTwo(value: Found, fields: Field[]): Found[] {
  const [shape, ...names] =
    value.kind === 'name' && value.tokens.length === 2 && !TASK.company.test(value.items.join())
      ? [/^(\S+) (\S+)$/, FIELD.firstName, FIELD.lastName]
      : [/^([\w.-]+)\/([\w-]+(?:\.js)?)(?:#(\d+))?$/, FIELD.owner, FIELD.repository];
  const [, ...texts] = shape.exec(value.items.join()) ?? [];
  const parts = names.flatMap((name, n): Found[] => {
    const [field, text] = [fields.find((each) => name.test(each.name)), texts[n]];
    return field && text ? [{ ...value, kind: 'choice', items: [text], fits: new Map([[field, text]]) }] : [];
  });
  if (parts.length < 2) return [value];
  return texts[2] ? [...parts, { ...value, kind: 'id', items: [texts[2]] }] : parts;
}

/** How a word counts for this tool. Undefined for filler, and for the names of the tool and its arguments. */
function kindOfWord(clause: Clause, n: number, tool: Profile, fields: Field[]): Found['kind'] | undefined {
  const [before, token, after] = [clause.tokens[n - 1], clause.tokens[n] as Token, clause.tokens[n + 1]];
  const { word, term, value } = token;
  const isLabel = tool.nameTerms.has(term) || fields.some(({ terms }) => terms.has(term));
  const isCapital = (each?: Token) =>
    each?.kind === 'word' &&
    /^\p{Lu}/u.test(each.value) &&
    each !== clause.verb &&
    (each !== clause.tokens[0] || !isFiller(each.word));
  if (token === clause.verb || token.kind === 'mark' || word === tool.name.toLowerCase()) return undefined;
  if (TASK.vague.has(word) && !isLabel) return 'vague';
  const joinsName =
    TASK.insideName.has(word) &&
    isCapital(before) &&
    (isCapital(after) || (word === 's' && (!after || isFiller(after.word))));
  if (joinsName || (isCapital(token) && isCapital(before) && (isLabel || word.length === 1) && word !== 'i'))
    return 'name';
  if (isLabel) return undefined;
  // "10 bags of flour"
  if (before?.kind === 'number' && after?.word === 'of' && !MEASURES.has(word)) return undefined;
  const isUnit =
    (UNITS.has(word) ||
      TASK.counters.has(word) ||
      (MEASURES.has(word) && !fields.some(({ terms }) => terms.has('unit')))) &&
    /^(?:number|mark)$/.test(before?.kind ?? '');
  if (isUnit || (isFiller(word) && !(n > 0 && /^[A-Z]{2}/.test(value) && word !== 'id'))) return undefined;
  const described = new Set([
    ...tool.nameTerms,
    ...tool.terms,
    ...fields.flatMap(({ terms, hints }) => [...terms, ...hints]),
  ]);
  const isKnown =
    isAmong(term, described) ||
    [TASK.looking, TASK.money, TASK.harmless].some((words) => words.has(word)) ||
    verbsLike(term).includes(deedsOf(tool)[0] ?? '') ||
    wordsOf(word).every((part) => part !== word && described.has(termOf(part))) ||
    (isChinese(word) && [word, clause.source.slice(token.at - 1, token.end)].some((pair) => described.has(pair)));
  if (isCapital(token) && !(isKnown && (n === 0 || /^[A-Z]+s?$/.test(value)) && !isCapital(after))) return 'name';
  return isKnown ? 'known' : 'word';
}

/** "A, B and C" is one value with three items, unless the tool takes two such values. */
function joinLists(values: Found[], { tokens, source }: Clause, tool: Profile): Found[] {
  const takesTwo = requiredOf(tool.input).filter((field) => isNumeric(field) && !isId(field)).length > 1;
  const lists: Found[] = [];
  for (const value of values) {
    const last = lists.at(-1);
    const gap = tokens.filter(({ at }) => at >= (last?.tokens.at(-1)?.end ?? 0) && at < (value.tokens[0]?.at ?? 0));
    const isRepeat = ({ word, term }: Token) => TASK.listing.has(word) || word === 'the' || tool.nouns.has(term);
    const isListed = gap.some(({ word }) => TASK.listing.has(word)) && gap.every(isRepeat);
    const [field] = value.fits?.keys() ?? [];
    const isAlike = last?.kind === value.kind && (!field || last.fits?.has(field)) && value.kind !== 'known';
    const isPair = (value.kind === 'number' && takesTwo) || TASK.between.test(source.slice(0, last?.tokens[0]?.at));
    if (!last || !isListed || !isAlike || isPair) lists.push(value);
    else {
      const fits = field && new Map([[field, [last.fits?.get(field) ?? null, value.fits?.get(field) ?? null].flat()]]);
      lists.splice(-1, 1, {
        ...last,
        tokens: [...last.tokens, ...gap, ...value.tokens],
        items: [...last.items, ...value.items],
        fits,
      });
    }
  }
  return lists;
}

/** All in a clause that is neither filler nor a name of the tool or its arguments. */
export function valuesIn(clause: Clause, tool: Profile): Value[] {
  const { tokens, source } = clause;
  const fields = leavesOf(tool.input);
  const values = sumIn(clause, fields);
  // In "a ticket about high load", "high" is no priority.
  const topic = fields.some(isText)
    ? tokens.findIndex(({ word }) => TASK.topic.has(word) || TASK.naming.has(word))
    : -1;
  for (const [n, token] of tokens.entries()) {
    if (values.some((value) => value.tokens.includes(token))) continue;
    const inTopic =
      topic >= 0 &&
      n > topic &&
      !tokens.slice(topic, n).some(({ kind, word }) => kind !== 'word' || TASK.endsTopic.has(word));
    const choice = inTopic ? undefined : choiceAt(clause, n, fields);
    const kind = isPlain(token) ? kindOfWord(clause, n, tool, fields) : token.kind;
    const last = values.at(-1);
    const isYear = /^20\d\d$/.test(token.word) && last?.kind === 'name' && !fields.some(isNumeric);
    const goesOn =
      last && last.tokens.at(-1) === tokens[n - 1] && (isYear || (last.kind === kind && /^(?:name|word)$/.test(kind)));
    if (choice) values.push(choice);
    else if (goesOn)
      Object.assign(last, { tokens: [...last.tokens, token], items: [textOf(source, [...last.tokens, token])] });
    else if (kind) values.push({ kind, tokens: [token], items: [token.value] });
  }
  const parts = values.flatMap((value) => splitInTwo(value, fields));
  return joinLists(parts, clause, tool).map((value) => place(value, clause, tool));
}
