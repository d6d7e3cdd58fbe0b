import { sample } from './noise';

const LONGEST = 4000;
const MOST_NUMBERS = 20;
/** However many repetitions are asked for, the guards wake after this many. */
const MOST_ROUNDS = 100;
/** A larger number that does not say what it counts is more likely an amount or a name. */
const MOST_COUNTED = 50;
const LONGEST_REMARK = 400;
const MOST_OVERHEARD = 20;

const SPELLED =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const HAN_DIGITS = '零一二三四五六七八九';

/** A number that stands alone: no part of an id, a decimal or a date, and no ordinal. */
const COUNT = `(?<![\\w第]|\\w[-.:/]|第 )(?:[1-9]\\d{0,3}|${SPELLED.join('|')})|(?<![第十${HAN_DIGITS}])(?:[${HAN_DIGITS}]?十[${HAN_DIGITS}]?|[两${HAN_DIGITS}])`;
const ANY_COUNT = new RegExp(`(?:${COUNT})(?![\\w%]|[-.:/]\\d)`, 'g');
const TOTAL = /\d(?: of | ?\/ ?)(\d\d?)\b/;
const ROUNDS = new RegExp(
  `(${COUNT})(?: (?:[a-z]{1,20} ){0,2}(?:times|runs|rounds|readings|samples|trials|checks|measurements)| ?[次遍轮×]|x\\b)`,
  'g',
);
const DURATION = new RegExp(`(?:(${COUNT}) ?个?)?(\\b(?:second|minute|hour)s?\\b|秒|分钟|小时)`, 'g');
const RETRYING = /\b(?:again|retry|retrying|redo|once more)\b|重新|重试|再试/i;
const UNTIL =
  /\b(?:until|till|wait|watch|monitor|keep|(?:me|know|say) (?:when|once)|batches)\b|直到|为止|(?:^|[，。])等|等[待到候]|分批|后告诉/;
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

/** What a person's words ask for. */
export function wishesOf(words: string) {
  const text = sample(words, LONGEST).toLowerCase();
  const repetitions = [...text.matchAll(ROUNDS)].map(([, count = '']) => countOf(count));
  const counts = (text.match(ANY_COUNT) ?? []).map(countOf).filter((count) => count <= MOST_COUNTED);
  return {
    /** The numbers that they named, any of which may be an end to reach. */
    goals: (text.replace(/(?<=\d),(?=\d{3})/g, '').match(/\b\d{1,9}\b/g) ?? []).slice(0, MOST_NUMBERS).map(Number),
    /** The most repetitions that they asked for. */
    rounds: Math.min(Math.max(looksIn(text), ...repetitions), MOST_ROUNDS),
    /** They asked for something to go on, or be watched, until it takes effect. */
    isOpenEnded: UNTIL.test(text),
    /** Their small numbers, any of which may be the size of the job. */
    counts: counts.slice(0, MOST_NUMBERS),
  };
}

export type Job = ReturnType<typeof createJob>;

/** Keeps what the user and the model have said about the job. Most of it is never asked about, so it is read only then. */
export function createJob() {
  let heard = '';
  let wishes: ReturnType<typeof wishesOf> | undefined;
  let remark = '';
  let overheard: string[] = [];
  /** The 12 of the model's own "5 of 12". */
  let total = 0;
  const passed = new Set<number>();

  function read() {
    wishes ??= wishesOf(heard);
    return wishes;
  }

  return {
    hear(words: string): void {
      [heard, wishes, overheard, total] = [words, undefined, [], 0];
    },
    overhear(words: string): void {
      remark = words;
      if (words && overheard.push(words) > MOST_OVERHEARD) overheard.shift();
    },
    /** A number that is passed to a tool is a name or a setting, and no size. */
    pass(values: readonly string[]): void {
      for (const value of values) {
        for (const digits of value.match(/\d+/g) ?? []) if (Number(digits) <= MOST_COUNTED) passed.add(Number(digits));
      }
    },
    wishes: read,
    /** The model says that it is doing the same thing over. */
    isRetrying: () => RETRYING.test(remark.slice(0, LONGEST_REMARK)),
    /** The most items that the job may have. */
    size(): number {
      for (const words of overheard.splice(0)) {
        const said = Number(TOTAL.exec(sample(words, LONGEST))?.[1]);
        if (said <= MOST_COUNTED) total = said;
      }
      return Math.max(total, ...read().counts.filter((count) => !passed.has(count)));
    },
  };
}
