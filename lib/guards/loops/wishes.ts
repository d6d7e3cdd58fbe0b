import { sample } from './tokens';

export interface Wishes {
  /** The numbers that a person named, any of which may be an end to reach. */
  goals: number[];
  /** The most repetitions that they asked for. */
  rounds: number;
  /** The same for blind presses, which any small number may count. */
  presses: number;
}

const LONGEST = 4000;
const MOST_NUMBERS = 20;
const MOST_PRESSES = 40;

const SPELLED = [
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty',
  '零 一 两 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六 十七 十八 十九 二十',
].map((numbers) => numbers.split(' '));

const COUNT = `\\d{1,4}|${SPELLED.flat().join('|')}`;
const ROUNDS = new RegExp(
  `(${COUNT})(?: (?:[a-z]{1,20} ){0,2}(?:times|runs|rounds|readings|samples|trials|checks|measurements)| ?[次遍轮×]|x\\b)`,
  'g',
);
const DURATION = new RegExp(`(?:(${COUNT}) ?个?)?(\\b(?:second|minute|hour)s?\\b|秒|分钟|小时)`, 'g');
const REGULARLY = /\b(?:every|each|once an?)\b|每/;

const countOf = (word: string) => Number(word) || Math.max(...SPELLED.map((numbers) => numbers.indexOf(word)));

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

export function wishesOf(words: string): Wishes {
  const text = sample(words, LONGEST).toLowerCase();
  const goals = (text.match(/\b\d{1,9}\b/g) ?? []).slice(0, MOST_NUMBERS).map(Number);
  const counts = [...text.matchAll(ROUNDS)].map(([, count = '']) => countOf(count));
  const rounds = Math.max(looksIn(text), ...counts);
  return { goals, rounds, presses: Math.max(rounds, ...goals.filter((goal) => goal <= MOST_PRESSES)) };
}
