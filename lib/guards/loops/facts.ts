import { forEachLeaf, type Json } from '../../core/json';
import { isBookkeeping, tellsOfBookkeeping } from './noise';
import type { Question } from './question';
import { advance, beforeFirstToken, hashOf, isDigit, joined, type Token } from './tokens';

/** One line or JSON leaf of a result, split as a log miner would: the wording that stays, and the values that vary. */
export interface Fact {
  /** The JSON key that it stands under, if any. */
  label: string;
  /** The text that it is a part of, in lower case, and its place there. */
  text: string;
  start: number;
  end: number;
  /** Stands for its words. */
  wording: number;
  /** The same, less the words of the call, so that an echo of new arguments is not taken for news. */
  gist: number;
  /** How many words the gist has. */
  words: number;
  /** Numbers and ids, less those that only echo the call or keep its books. */
  values: readonly Value[];
}

export interface Value {
  /** Stands for this value at its place in the line. */
  key: number;
  /** Undefined for an id. */
  amount: number | undefined;
  /** Where it starts in the text. */
  at: number;
}

/** Times of day and short durations. A date alone is content. */
const CLOCK =
  /\d{4}-\d\d-\d\d[t ]\d\d:[\d:.]{2,15}z?|\b\d{4},? \d\d?:\d\d(?::\d\d)?|\b\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?z?|\b\d{1,9}(?:\.\d{1,9})? ?(?:m?s\b|毫秒)/y;
/** Chinese and Japanese share characters by chance, so only a whole argument of theirs counts as an echo. */
const UNSPACED = /[\u3040-\u9fff]/;
const AMOUNT = /^\d{1,9}(?:\.\d+)?[a-z]{0,3}$/;
const RANGE = /^(\d{1,3})-(\d{1,3})$/;
/** How far from a value the words about it are looked for. */
const CONTEXT = 16;

const isDate = (text: string, { start, end }: Token) =>
  text[start + 4] === '-' && /^\d{4}-\d\d(?:-\d\d)?$/.test(text.slice(start, end));

/** A range is as far on as its start. */
function amountOf(token: string): number | undefined {
  if (AMOUNT.test(token)) return Number.parseFloat(token);
  const [, from, to] = RANGE.exec(token) ?? [];
  return Number(from) < Number(to) ? Number(from) : undefined;
}

const NO_VALUES: readonly Value[] = [];

/** Reads the line that follows `token`, in a text from which the call's own phrases have been blanked. */
function readLine(fact: Fact, token: Token, text: string, isEcho: (token: Token) => boolean): void {
  let values: Value[] | undefined;
  let wordStart = 0;
  let wordEnd = -CONTEXT;
  while (advance(token, text)) {
    const { kind, hash, start: at } = token;
    if (kind === 'break') {
      fact.end = at;
      break;
    }
    const isNumber = kind === 'value' && isDigit(text.charCodeAt(at));
    CLOCK.lastIndex = at;
    if (isNumber && CLOCK.test(text)) token.end = CLOCK.lastIndex;
    else if (kind !== 'value' || (isNumber && isDate(text, token))) {
      [wordStart, wordEnd] = [at, token.end];
      fact.wording = joined(fact.wording, hash);
      if (isEcho(token)) continue;
      fact.gist = joined(fact.gist, hash);
      fact.words += 1;
    } else if (!isEcho(token)) {
      const lead = Math.max(fact.start, Math.min(wordStart, at - CONTEXT));
      if (at - wordEnd < CONTEXT && tellsOfBookkeeping(text.slice(lead, at))) continue;
      const amount = isNumber ? amountOf(text.slice(at, token.end)) : undefined;
      values ??= [];
      values.push({ key: joined(values.length + 1, hash), amount, at });
    }
  }
  fact.values = values ?? NO_VALUES;
}

export const lineOf = ({ text, start, end }: Fact): string => text.slice(start, end);

/** The words around a value. */
export function contextOf({ label, text, start, end }: Fact, { at }: Value): string {
  return `${label.toLowerCase()} ${text.slice(Math.max(start, at - CONTEXT), Math.min(end, at + CONTEXT))}`;
}

/** What a result says. */
export function factsOf(text: string, structure: Json | undefined, question: Question): Fact[] {
  const facts: Fact[] = [];
  const phrases = question.leaves.filter((leaf) => UNSPACED.test(leaf)).map((leaf) => leaf.toLowerCase());
  const isEcho = ({ hash, kind }: Token) => kind !== 'character' && question.holds(hash);

  function add(label: string, content: string): void {
    const text = content.toLowerCase();
    let rest = text;
    for (const phrase of phrases) rest = rest.replaceAll(phrase, ' '.repeat(phrase.length));
    const blank = hashOf(label);
    const token = beforeFirstToken();
    for (let start = 0; start < text.length; ) {
      const fact = { label, text, start, end: text.length, wording: blank, gist: blank, words: 0, values: NO_VALUES };
      readLine(fact, token, rest, isEcho);
      start = fact.end + 1;
      // A line without words, such as a row of a board, is all in its marks.
      const line = fact.wording === blank && fact.values === NO_VALUES ? lineOf(fact).trim() : undefined;
      if (line && !/[\p{L}\p{N}]/u.test(line)) fact.wording = fact.gist = joined(blank, hashOf(line));
      if (line !== '') facts.push(fact);
    }
  }

  if (structure === undefined) add('', text);
  else forEachLeaf(structure, (leaf, key) => isBookkeeping(key) || add(key, String(leaf)));
  return facts;
}

export function wordsIn(facts: readonly Fact[]): number {
  return facts.reduce((sum, { words, label }) => sum + words + (label ? 1 : 0), 0);
}

const WORDS_PER_VALUE = 3;

/** Whether this many values are what a result is about, going by how few words stand around them. */
export const isMostlyValues = (facts: readonly Fact[], values: number): boolean =>
  wordsIn(facts) <= values * WORDS_PER_VALUE;
