// A part of stage 2. Follows the numbers in results, to tell those that get somewhere from jitter and from counters.
import type { Line } from './lines';
import { createMemory } from './memory';
import { THRESHOLDS } from './thresholds';

/** The history of one number. */
interface Series {
  last: number;
  least: number;
  most: number;
  /** How many moves in a row have gone up or, if it is negative, down. */
  run: number;
}

const MOST_FOLLOWED = 2000;

function advances(series: Series, number: number): boolean {
  const { last, least, most, run } = series;
  const direction = Math.sign(number - last);
  if (direction === 0) return false;
  const isTurn = run * direction < 0;
  series.last = number;
  series.least = Math.min(least, number);
  series.most = Math.max(most, number);
  series.run = isTurn ? direction : run + direction;
  return ((number < least || number > most) && !isTurn) || Math.abs(series.run) >= THRESHOLDS.steadyMoves;
}

/** Makes a test of whether one of a line's numbers keeps its direction, to a new record or for several moves. */
export function createTrends(): (name: number, line: Line, call: number) => boolean {
  const histories = createMemory<{ call: number; series: Series[] }>(MOST_FOLLOWED);
  return (name, { numbers }, call) => {
    const history = histories.get(name) ?? { call: 0, series: [] };
    // Of a list's rows, the first stands for all.
    if (history.call === call) return false;
    if (history.call === 0) histories.set(name, history);
    history.call = call;
    const moves = numbers.map((number, at) => {
      history.series[at] ??= { last: number, least: number, most: number, run: 0 };
      return advances(history.series[at], number);
    });
    return moves.includes(true);
  };
}

/**
 * Makes a test for a line that a harness adds to every result, such as "You have used $0.42". Its number moves one way
 * from each result to the next, whatever else they say, or beside a failure that stays. `shape` stands for the wording
 * of the whole result.
 */
export function createCounterTest(): (line: Line, shape: number, isBesideFailure: boolean) => boolean {
  const counters = createMemory<true>(MOST_FOLLOWED);
  let last = { wording: 0, number: 0, shape: 0, direction: 0, sightings: 0 };
  return ({ wording, numbers: [number] }, shape, isBesideFailure) => {
    if (counters.get(wording)) return true;
    const direction = wording === last.wording && number !== undefined ? Math.sign(number - last.number) : 0;
    const carriesOn = direction !== 0 && direction !== -last.direction;
    const sightings = carriesOn ? last.sightings + Number(shape !== last.shape || isBesideFailure) : 0;
    last = { wording, number: number ?? 0, shape, direction, sightings };
    if (sightings >= THRESHOLDS.counterSightings) counters.set(wording, true);
    return sightings >= THRESHOLDS.counterSightings;
  };
}
