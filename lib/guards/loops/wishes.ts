import { sample } from './tokens';

interface Wishes {
  /** The numbers that a person named, any of which may be an end to reach. */
  goals(): number[];
  /** The most repetitions that they asked for. */
  rounds(): number;
  /** Their small numbers, any of which may be the size of the job. */
  counts(): number[];
}

const LONGEST = 4000;
const MOST_NUMBERS = 20;
/** However many repetitions are asked for, the guards wake after this many. */
const MOST_ROUNDS = 100;
/** A larger number that does not say what it counts is more likely an amount or a name. */
export const MOST_COUNTED = 50;

const SPELLED =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const HAN_DIGITS = '零一二三四五六七八九';

/** A number that stands alone: no part of an id, a decimal or a date, and no ordinal. */
const COUNT = `(?<![\\w第]|\\w[-.:/]|第 )(?:\\d{1,4}|${SPELLED.join('|')})|(?<![第十${HAN_DIGITS}])(?:[${HAN_DIGITS}]?十[${HAN_DIGITS}]?|[两${HAN_DIGITS}])`;
const ANY_COUNT = new RegExp(`(?:${COUNT})(?![\\w%]|[-.:/]\\d)`, 'g');
const TOTAL = /\d(?: of | ?\/ ?)(\d\d?)\b/;
const ROUNDS = new RegExp(
  `(${COUNT})(?: (?:[a-z]{1,20} ){0,2}(?:times|runs|rounds|readings|samples|trials|checks|measurements)| ?[次遍轮×]|x\\b)`,
  'g',
);
const DURATION = new RegExp(`(?:(${COUNT}) ?个?)?(\\b(?:second|minute|hour)s?\\b|秒|分钟|小时)`, 'g');
const REGULARLY = /\b(?:every|each|once an?)\b|每/;

function countOf(word: string): number {
  if (/\w/.test(word)) return Number(word) || SPELLED.indexOf(word);
  const [tens = '', ones] = word.replace('两', '二').split('十');
  return ones === undefined
    ? HAN_DIGITS.indexOf(tens)
    : 10 * HAN_DIGITS.indexOf(tens || '一') + HAN_DIGITS.indexOf(ones);
}

export function secondsIn(amount: number, unit: string): number {
  const size = /hour|小时/i.test(unit) ? 3600 : /min|分/i.test(unit) ? 60 : /ms\b|milli/i.test(unit) ? 0.001 : 1;
  return amount * size;
}

/** "Every ten minutes for an hour" asks for a look at the start and six more. */
function looksIn(text: string): number {
  if (!REGULARLY.test(text)) return 0;
  const spans = [...text.matchAll(DURATION)].map(([, count = '1', unit = '']) => secondsIn(countOf(count), unit));
  const lasting = spans.filter((seconds) => seconds > 0);
  return lasting.length === 2 ? Math.max(...lasting) / Math.min(...lasting) + 1 : 0;
}

function lazily<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

/** Few runs ever ask, so each is read only then. */
export function wishesOf(words: string): Wishes {
  const text = lazily(() => sample(words, LONGEST).toLowerCase());
  const repetitions = () => [...text().matchAll(ROUNDS)].map(([, count = '']) => countOf(count));
  return {
    goals: lazily(() => (text().match(/\b\d{1,9}\b/g) ?? []).slice(0, MOST_NUMBERS).map(Number)),
    rounds: lazily(() => Math.min(Math.max(looksIn(text()), ...repetitions()), MOST_ROUNDS)),
    counts: lazily(() =>
      (text().match(ANY_COUNT) ?? [])
        .map(countOf)
        .filter((count) => count <= MOST_COUNTED)
        .slice(0, MOST_NUMBERS),
    ),
  };
}

/** The 12 of "5 of 12". */
export function totalIn(words: string): number | undefined {
  const total = Number(TOTAL.exec(sample(words, LONGEST))?.[1]);
  return total <= MOST_COUNTED ? total : undefined;
}
