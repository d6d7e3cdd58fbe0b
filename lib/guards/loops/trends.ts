import { contextOf, wordsIn } from './facts';
import { createMemory } from './memory';
import type { Reading } from './reading';
import { hashOf, isOpaque } from './tokens';

interface Trend {
  first: number;
  last: number;
  /** The sum of every move, up or down. */
  travelled: number;
}

/** A number that has just moved the way that it has mostly gone. */
interface Mover {
  amount: number;
  move: number;
  context: string;
}

/** A number is going somewhere when this share of its way was not doubled back on. */
const STRAIGHT = 0.7;
/** An end that this many calls would not reach is not in sight. */
const IN_SIGHT = 40;
const MOST_MOVERS = 20;
const WORDS_OF_A_GAUGE = 2;
/** The words around a number that has an end, that is a place, or that counts work. */
const BOUNDED = /%|\d ?(?:\/|of) ?\d|progress|percent|remaining|left|进度|剩余/;
const PLACE = /\b(?:page|step|level|floor|slide|frame|position|volume|zoom|day|week|month|year)\b|[页层步楼月]/;
const WORK = /\d ?[kmgt]i?b\b(?!\/)|^\w{1,40}(?<!us)ed |done|complete|processed|bytes|rows|完成|已/;

/** The calls of one cursor are one question. */
function seriesOf({ event, question }: Reading): number {
  return question.newValues.length > 0 && question.newValues.every(isOpaque) ? hashOf(event.tool) : question.key;
}

/**
 * Makes a test of whether the numbers in the answers to one question are getting anywhere. One that wanders is jitter,
 * and one that keeps its way may only be counting calls or time. It is progress when one call steps it, when it measures
 * work or place or is all that the result is about, or when it nears an end: zero, a goal, or a number that stands still beside it.
 */
export function createTrends(): (reading: Reading, goals: readonly number[]) => boolean {
  const trends = createMemory<Trend>();
  let lastStep: number | undefined;

  function follow(reading: Reading): { movers: Mover[]; steady: number[] } {
    const series = seriesOf(reading);
    const slots = new Set<number>();
    const movers: Mover[] = [];
    const steady: number[] = [];
    for (const fact of reading.facts) {
      fact.values.forEach((value, place) => {
        const { amount } = value;
        const slot = (series ^ fact.gist) + place;
        // Of a list's rows, the first stands for all.
        if (amount === undefined || slots.size === slots.add(slot).size) return;
        const { first, last, travelled } = trends.get(slot) ?? { first: amount, last: amount, travelled: 0 };
        const move = amount - last;
        const trend = { first, last: amount, travelled: travelled + Math.abs(move) };
        trends.set(slot, trend);
        // One move is no trend.
        const keepsItsWay = travelled > 0 && Math.sign(move) * (amount - first) >= STRAIGHT * trend.travelled;
        if (move === 0) steady.push(amount);
        else if (keepsItsWay && movers.length < MOST_MOVERS) {
          movers.push({ amount, move, context: contextOf(fact, value) });
        }
      });
    }
    return { movers, steady };
  }

  return (reading, goals) => {
    const { movers, steady } = follow(reading);
    const { verb, question } = reading;
    const isStepped = verb === 'step' && question.key === lastStep;
    if (verb === 'step') lastStep = question.key;
    if (movers.length === 0) return false;
    const ends = [0, ...goals, ...steady];
    const isNear = (calls: number) => calls >= 0 && calls <= IN_SIGHT;
    const isGauge = wordsIn(reading.facts) <= movers.length * WORDS_OF_A_GAUGE;
    return movers.some(({ amount, move, context }) => {
      if (isStepped || BOUNDED.test(context) || PLACE.test(context)) return true;
      // What a write's receipt counts is the writes.
      if (!reading.wrote && (WORK.test(context) || (isGauge && move !== 1))) return true;
      return ends.some((end) => isNear((end - amount) / move));
    });
  };
}
