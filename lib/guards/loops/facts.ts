import { forEachLeaf, type Json } from '../../core/json';
import type { Question } from './question';
import { hasDigit, hashOf, isBookkeeping, tokensOf } from './tokens';

/** One line or JSON leaf of a result, split as a log miner would: the wording that stays, and the values that vary. */
export interface Fact {
  /** The JSON key that it stands under, if any. */
  label: string;
  line: string;
  /** Stands for its words. */
  wording: number;
  /** The same, less the words of the call, so that an echo of new arguments is not taken for news. */
  gist: number;
  /** How many words the gist has. */
  words: number;
  /** Numbers and ids, less those that only echo the call or keep its books. */
  values: Value[];
}

export interface Value {
  /** Stands for this value at its place in the line. */
  key: number;
  /** Undefined for an id. */
  amount: number | undefined;
  /** Where it starts in the line. */
  at: number;
}

/** Times of day and short durations. A date alone is content. */
const CLOCK =
  /\d{4}-\d\d-\d\d[t ]\d\d:[\d:.]{2,15}z?|\b\d{4},? \d\d?:\d\d(?::\d\d)?|\b\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?z?|\b\d{1,9}(?:\.\d{1,9})? ?(?:m?s\b|毫秒)/g;
/** Chinese and Japanese share characters by chance, so only a whole argument of theirs counts as an echo. */
const UNSPACED = /[\u3040-\u9fff]/;
const AMOUNT = /^\d{1,9}(?:\.\d+)?[a-z]{0,3}$/;
const RANGE = /^(\d{1,3})-(\d{1,3})$/;
/** A line ends, or one row of a printed list does. */
const BREAK = /\n|[)}\]], ?[({[]/;
/** How far from a value the words about it are looked for. */
const CONTEXT = 16;

export const isDate = (token: string): boolean => /^\d{4}-\d\d(?:-\d\d)?$/.test(token);

/** A range is as far on as its start. */
function amountOf(token: string): number | undefined {
  if (AMOUNT.test(token)) return Number.parseFloat(token);
  const [, from, to] = RANGE.exec(token) ?? [];
  return Number(from) < Number(to) ? Number(from) : undefined;
}

function factOf(label: string, line: string, asked: ReadonlySet<string>, phrases: readonly string[]): Fact {
  const tokens = tokensOf(phrases.reduce((rest, phrase) => rest.replaceAll(phrase, ' '), line));
  // A line without words, such as a row of a board, is all in its marks.
  const start = hashOf(tokens.length > 0 ? label : label + line);
  const fact: Fact = { label, line, wording: start, gist: start, words: 0, values: [] };
  let at = 0;
  for (const token of tokens) {
    const isEcho = asked.has(token) && !(phrases.length > 0 && UNSPACED.test(token));
    if (hasDigit(token) && !isDate(token)) {
      at = line.indexOf(token, at);
      if (!isEcho && !(at > 0 && isBookkeeping(line.slice(Math.max(0, at - CONTEXT), at)))) {
        fact.values.push({ key: hashOf(token, fact.values.length), amount: amountOf(token), at });
      }
      at += token.length;
      continue;
    }
    fact.wording = hashOf(token, fact.wording);
    if (isEcho) continue;
    fact.gist = hashOf(token, fact.gist);
    fact.words += 1;
  }
  return fact;
}

/** The words around a value. */
export function contextOf({ label, line }: Fact, { at }: Value): string {
  return `${label.toLowerCase()} ${line.slice(Math.max(0, at - CONTEXT), at + CONTEXT)}`;
}

/** What a result says. */
export function factsOf(text: string, structure: Json | undefined, question: Question): Fact[] {
  const facts: Fact[] = [];
  const phrases = question.leaves.filter((leaf) => UNSPACED.test(leaf)).map((leaf) => leaf.toLowerCase());
  const add = (label: string, content: string): void => {
    for (const line of content.toLowerCase().replace(CLOCK, '').split(BREAK)) {
      const trimmed = line.trim();
      if (trimmed) facts.push(factOf(label, trimmed, question.tokens, phrases));
    }
  };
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
