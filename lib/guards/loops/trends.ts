import type { Fact } from './facts';
import { createMemory } from './memory';
import type { Reading } from './reading';

interface Trend {
  first: number;
  last: number;
  /** The sum of every move, up or down. */
  travelled: number;
  /** Its first move, for as long as every move has been the same. */
  stride?: number;
}

/** A number is going somewhere when this share of its way was not doubled back on. */
const STRAIGHT = 0.7;
/** An end that more calls than this would not reach is not in sight. */
const IN_SIGHT = 40;
const WORK_DONE = /%|\d ?(?:\/|of) ?\d|done|complete|progress|percent|processed|进度|完成/;

const measuresWork = ({ label, line }: Fact) => WORK_DONE.test(label.toLowerCase()) || WORK_DONE.test(line);

/**
 * Makes a test of whether the numbers in the answers to one question are getting anywhere. One that wanders is jitter.
 * One that moves by the same stride each time is only counting calls or time, unless it measures work, the call
 * steps it, or it nears an end: zero, one of `goals`, or a number that stands still beside it.
 */
export function createTrends(): (reading: Reading, goals: readonly number[]) => boolean {
  const trends = createMemory<Trend>();
  return ({ question, facts, verb }, goals) => {
    const ends = [0, ...goals];
    const counters: { amount: number; move: number }[] = [];
    const slots = new Set<number>();
    let advances = false;
    for (const fact of facts) {
      for (const [place, { amount }] of fact.values.entries()) {
        const slot = (question.key ^ fact.gist) + place;
        // Of a list's rows, the first stands for all.
        if (amount === undefined || slots.size === slots.add(slot).size) continue;
        const trend = trends.get(slot);
        const move = trend ? amount - trend.last : 0;
        if (!trend) trends.set(slot, { first: amount, last: amount, travelled: 0 });
        if (!trend || move === 0) {
          ends.push(amount);
          continue;
        }
        trend.stride = trend.travelled === 0 || trend.stride === move ? move : undefined;
        trend.travelled += Math.abs(move);
        trend.last = amount;
        if (Math.sign(move) * (amount - trend.first) < STRAIGHT * trend.travelled) continue;
        if (trend.stride === undefined || verb === 'step' || measuresWork(fact)) advances = true;
        else if (counters.length < IN_SIGHT) counters.push({ amount, move });
      }
    }
    const isNear = (calls: number) => calls >= 0 && calls <= IN_SIGHT;
    return advances || counters.some(({ amount, move }) => ends.some((end) => isNear((end - amount) / move)));
  };
}
