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
