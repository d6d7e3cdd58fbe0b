import { wordsOf } from '../../core/words';
import { createFirstSight } from './memory';
import { sample } from './tokens';

const LONGEST = 4000;

/** Makes a measure of how much of a text is in words that its speaker has not used before, from 0 to 1. */
export function createFreshness(): (text: string) => number {
  const isNew = createFirstSight();
  return (text) => {
    const words = wordsOf(sample(text, LONGEST));
    return words.filter(isNew).length / Math.max(words.length, 1);
  };
}

const SPELLED = [
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty',
  '零 一 两 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六 十七 十八 十九 二十',
].map((numbers) => numbers.split(' '));

const ROUNDS = new RegExp(
  `(\\d{1,4}|${SPELLED.flat().join('|')})(?: (?:[a-z]{1,20} ){0,2}(?:times|runs|rounds|readings|samples|trials)| ?[次遍轮])`,
  'g',
);

const countOf = (word: string) => Number(word) || Math.max(...SPELLED.map((numbers) => numbers.indexOf(word)));

export interface Wishes {
  /** The numbers that a person named, any of which may be an end to reach. */
  goals: number[];
  /** The most repetitions that they asked for. */
  rounds: number;
}

export function wishesOf(words: string): Wishes {
  const text = sample(words, LONGEST).toLowerCase();
  const goals = (text.match(/\b\d{1,9}\b/g) ?? []).slice(0, 20).map(Number);
  return { goals, rounds: Math.max(0, ...[...text.matchAll(ROUNDS)].map(([, count = '']) => countOf(count))) };
}
