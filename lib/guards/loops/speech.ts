import { createFirstSight } from './memory';
import { sample } from './noise';
import { advance, beforeFirstToken, joined } from './tokens';

const LONGEST = 4000;
const FRESH_TALK = 0.3;

/** Makes a measure of how much of a text is in words that its speaker has not used before, from 0 to 1. */
export function createFreshness(): (text: string) => number {
  const isNew = createFirstSight();
  return (words) => {
    const text = sample(words, LONGEST).toLowerCase();
    let [all, fresh, lastHash, lastEnd] = [0, 0, 0, -1];
    for (const token = beforeFirstToken(); advance(token, text); ) {
      const { kind, hash, start, end } = token;
      // A word of Chinese is mostly a pair of characters.
      if (kind === 'character' ? start === lastEnd : kind !== 'break') {
        all += 1;
        if (isNew(kind === 'character' ? joined(lastHash, hash) : hash)) fresh += 1;
      }
      lastHash = hash;
      lastEnd = end;
    }
    return fresh / Math.max(all, 1);
  };
}

/** How many steps' worth a step of talk alone wasted, by its freshness. */
export function wasteOfTalk(freshness: number): number {
  if (freshness === 0) return 1;
  return freshness < FRESH_TALK ? 1 / 3 : 0;
}
