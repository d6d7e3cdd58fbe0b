import { forEachLeaf, type Json } from '../../core/json';
import { digest, hasDigit, isBookkeeping, TOKEN } from './tokens';

/** One line or JSON leaf of a result, split as a log miner would: the wording that stays, and the values that vary. */
export interface Fact {
  /** The line, with a mark in place of each value. */
  wording: string;
  /** The wording without the words of the call, so that an echo of new arguments is not taken for news. */
  gist: string;
  /** Numbers and ids, less those that only echo the call or keep its books. */
  values: Value[];
}

export interface Value {
  /** Names its place, which is the same from one result to the next. */
  slot: string;
  text: string;
  /** Undefined for an id. */
  amount?: number;
}

/** Times of day and short durations. A date alone is content. */
const CLOCK =
  /(?:\d{4}-\d\d-\d\d[t ])?\b\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?z?|\d{4}-\d\d-\d\dt[\d:.]{5,18}z?|\b\d{1,9}(?:\.\d{1,9})? ?m?s\b/g;
const DATE = /^\d{4}-\d\d(?:-\d\d)?$/;
const AMOUNT = /^\d{1,9}(?:\.\d+)?[a-z]{0,3}$/;
/** A line ends, or one row of a printed list does. */
const BREAK = /\n|(?<=[)}\]]), ?(?=[({[])/;
/** How far before a value its label is looked for. */
const LABEL = 14;

function factOf(line: string, key: string, asked: ReadonlySet<string>): Fact {
  const found: string[] = [];
  let gist = key;
  let echoes = false;
  const wording = line.replace(TOKEN, (token, at: number) => {
    const isValue = hasDigit(token) && !DATE.test(token);
    if (asked.has(token)) echoes = true;
    else if (!isValue) gist += ` ${token}`;
    else if (!isBookkeeping(line.slice(Math.max(0, at - LABEL), at))) found.push(token);
    return isValue ? '#' : token;
  });
  gist = digest(gist);
  const values = found.map((text, place) => ({
    slot: `${gist}#${place}`,
    text,
    amount: AMOUNT.test(text) ? Number.parseFloat(text) : undefined,
  }));
  return { wording: digest(key + wording), gist: echoes || gist !== key ? gist : digest(key + wording), values };
}

/** What a result says. `asked` holds the tokens of its call. */
export function factsOf(text: string, structure: Json | undefined, asked: ReadonlySet<string>): Fact[] {
  const facts: Fact[] = [];
  const add = (content: string, key: string): void => {
    for (const line of content.toLowerCase().replace(CLOCK, '').split(BREAK)) {
      const trimmed = line.trim();
      if (trimmed) facts.push(factOf(trimmed, key, asked));
    }
  };
  if (structure === undefined) add(text, '');
  else forEachLeaf(structure, (leaf, key) => isBookkeeping(key) || add(String(leaf), `${key}=`));
  return facts;
}
