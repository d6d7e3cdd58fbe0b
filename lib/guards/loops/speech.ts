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

const ROUNDS = /(\d{1,4}) ?(?:[a-z]+ ){0,2}(?:times|runs|rounds|readings|samples|trials|次|遍|轮)/g;

/** The numbers in what a person said, and the most repetitions that they asked for. */
export function wishesOf(words: string): { goals: number[]; rounds: number } {
  const text = sample(words, LONGEST).toLowerCase();
  const goals = (text.match(/\b\d{1,6}\b/g) ?? []).slice(0, 20).map(Number);
  return { goals, rounds: Math.max(0, ...[...text.matchAll(ROUNDS)].map(([, count]) => Number(count))) };
}
