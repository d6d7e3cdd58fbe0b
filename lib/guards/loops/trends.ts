import type { Value } from './facts';
import { createMemory } from './memory';

interface Trend {
  first: number;
  last: number;
  /** The sum of every move, up or down. */
  travelled: number;
}

/** A number is going somewhere when at least this share of its moves went one way. */
const STRAIGHT = 0.8;
/** An end further off than this is no end for a number that goes up by one. */
const IN_SIGHT = 100;

/**
 * Makes a test of whether the numbers in the answers to one question are getting anywhere. One that wanders is
 * jitter, and one that goes up by one is only counting the calls, unless it nears an end: one of `goals`, or a
 * number beside it.
 */
export function createTrends(): (question: string, values: readonly Value[], goals: readonly number[]) => boolean {
  const trends = createMemory<Trend>();
  return (question, values, goals) => {
    const steady = [...goals];
    const counters: number[] = [];
    const slots = new Set<string>();
    let advances = false;
    for (const { slot, amount } of values) {
      // Of a list's rows, the first stands for all.
      if (amount === undefined || slots.size === slots.add(slot).size) continue;
      const trend = trends.get(question + slot);
      const move = trend ? amount - trend.last : 0;
      if (!trend) trends.set(question + slot, { first: amount, last: amount, travelled: 0 });
      if (!trend || move === 0) {
        steady.push(amount);
        continue;
      }
      trend.last = amount;
      trend.travelled += Math.abs(move);
      if (Math.sign(move) * (amount - trend.first) < STRAIGHT * trend.travelled) continue;
      if (move === 1) counters.push(amount);
      else advances = true;
    }
    return advances || counters.some((count) => steady.some((end) => end >= count && end <= count + IN_SIGHT));
  };
}
