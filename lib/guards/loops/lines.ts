// A part of stage 1. Splits a result as a log miner would: into the words that stay and the values that vary.
import { forEachLeaf, type Json } from '../../core/json';
import { WORDS } from '../../text/vocabulary';
import { isChinese, wordsOf } from '../../text/words';
import { memoise } from './memory';
import { beforeFirstToken, hashOf, isDigit, joined, nextToken, type Token, type Tokens } from './tokens';

/** One line or JSON leaf of a result. Clocks, request ids and values that echo the call are left out. */
export interface Line {
  /** The hash of its words. */
  wording: number;
  /** The same without the call's own words, so that an echo of new arguments is not taken for news. */
  template: number;
  /** The hash of its numbers and ids, or 0. */
  values: number;
  /** The first few of its numbers. */
  numbers: number[];
}

/** How far before a value its label is looked for. */
const LABEL = 16;
const MOST_NUMBERS = 8;

const NUMBER = /^\d{1,12}(?:[.-]\d+)?[a-z]{0,3}$/;
/** Times of day and short durations. */
const CLOCK =
  /\d{4}-\d\d-\d\d[t ]\d\d:[\d:.]{2,15}z?|\d{4},? \d\d?:\d\d(?::\d\d)?|\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?z?|\d{1,9}(?:\.\d{1,9})? ?m?s\b/y;
const DATE = /^\d{4}-\d\d(?:-\d\d)?$/;

const { bookkeeping } = WORDS.results;
const isBookkeeping = memoise((key) => bookkeeping.test(wordsOf(key).join(' ')));

/** Adds the tokens up to the next break to `line`, and says how many there were. */
function readLine(line: Line, token: Token, text: string, echoes: Tokens): number {
  const lineStart = token.end;
  let count = 0;
  let wordEnd = Number.NEGATIVE_INFINITY;
  for (; nextToken(token, text) && token.kind !== 'break'; count++) {
    const { kind, hash, start } = token;
    const value = kind === 'value' ? text.slice(start, token.end) : '';
    CLOCK.lastIndex = start;
    if (isDigit(text.charCodeAt(start)) && CLOCK.test(text)) token.end = CLOCK.lastIndex;
    else if (!value || DATE.test(value)) {
      wordEnd = token.end;
      line.wording = joined(line.wording, hash);
      if (kind === 'character' || !echoes.has(hash)) line.template = joined(line.template, hash);
    } else if (!echoes.has(hash)) {
      if (start - wordEnd < LABEL && bookkeeping.test(text.slice(Math.max(lineStart, start - LABEL), start))) continue;
      line.values = joined(line.values + 1, hash);
      if (line.numbers.length < MOST_NUMBERS && NUMBER.test(value)) line.numbers.push(Number.parseFloat(value));
    }
  }
  return count;
}

/** `structure` is the text as JSON, if it is any. `inputs` are the call's values, and `echoes` their tokens. */
export function linesIn(text: string, structure: Json | undefined, inputs: string[], echoes: Tokens): Line[] {
  // Chinese texts share characters by chance, so only a whole argument counts as an echo.
  const phrases = inputs.filter(isChinese);
  const lines: Line[] = [];

  function add(key: string, content: string): void {
    const lower = phrases.reduce((rest, phrase) => rest.replaceAll(phrase, ' '), content).toLowerCase();
    const blank = hashOf(key);
    for (const token = beforeFirstToken(); token.end < lower.length; ) {
      const line: Line = { wording: blank, template: blank, values: 0, numbers: [] };
      const start = token.end;
      if (readLine(line, token, lower, echoes) === 0) {
        // A line without words, such as a progress bar, is all in its marks.
        const marks = lower.slice(start, token.end).trim();
        if (!marks) continue;
        line.wording = line.template = joined(blank, hashOf(marks));
      }
      lines.push(line);
    }
  }

  if (structure === undefined) add('', text);
  else forEachLeaf(structure, (leaf, key) => isBookkeeping(key) || add(key, String(leaf)));
  return lines;
}
