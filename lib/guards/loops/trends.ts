import { contextOf } from './facts';
import type { Job } from './job';
import { createMemory } from './memory';
import type { Reading } from './reading';
import { hashOf } from './tokens';
import type { Asking } from './waste';

/** The history of one number in a series of answers. */
interface Trend {
  first: number;
  last: number;
  /** The sum of every move, up or down. */
  travelled: number;
  moves: number;
  /** The call at which it was last seen. */
  call: number;
}

/** A number that has just moved the way that it has mostly gone. */
interface Mover {
  amount: number;
  move: number;
  moves: number;
  /** It keeps step with the calls, as a counter of them does. */
  ticks: boolean;
  /** The words around it. */
  context: string;
}

/** `stirs`: a number has moved in a way that may turn out to be an advance. */
type Motion = 'advances' | 'stirs' | 'still';

interface Moves {
  movers: Mover[];
  /** The numbers that stood still. */
  steady: number[];
  /** How many did not. */
  moved: number;
}

/** A number is going somewhere when this share of its way was not doubled back on. */
const STRAIGHT = 0.7;
/** An end that this many calls would not reach is not in sight. */
const IN_SIGHT = 40;
/** A measure moves by at least this share of its size. A serial number does not. */
const FELT = 0.004;
/** Jitter often keeps its way for fewer moves than this. */
const FEWEST_MOVES = 3;
const MOST_MOVERS = 20;
const MOST_SERIES = 50;
const MOST_TRENDS = 1000;

/** The words around a number that stands beside its total, and around one that counts time or use. */
const FRACTION = /\d ?(?:\/|of) ?\d/;
const TIME =
  /(?:^|[^a-z])(?:turns?|moves|ticks?|frame|sec(?:ond)?s|min(?:ute)?s?|ago|since|views|calls|checks|requests|queries|tries|attempts|balance|cost)(?![a-z])|[次秒]|分钟|余额/;

/** Brings the trends of a series up to its latest answer. */
function follow(trends: Map<number, Trend>, { event: { call }, facts }: Reading): Moves {
  const found: Moves = { movers: [], steady: [], moved: 0 };
  for (const fact of facts) {
    fact.values.forEach((value, place) => {
      const { amount } = value;
      if (amount === undefined) return;
      const trend = trends.get(fact.gist + place);
      if (!trend && trends.size < MOST_TRENDS)
        trends.set(fact.gist + place, { first: amount, last: amount, travelled: 0, moves: 0, call });
      // Of a list's rows, the first stands for all.
      if (!trend || trend.call === call) return;
      const move = amount - trend.last;
      const ticks = move === 1 || move === call - trend.call;
      trend.last = amount;
      trend.call = call;
      if (move === 0) {
        found.steady.push(amount);
        return;
      }
      trend.travelled += Math.abs(move);
      trend.moves += 1;
      found.moved += 1;
      const isStraight = Math.sign(move) * (amount - trend.first) >= STRAIGHT * trend.travelled;
      if (isStraight && found.movers.length < MOST_MOVERS)
        found.movers.push({ amount, move, moves: trend.moves, ticks, context: contextOf(fact, value) });
    });
  }
  return found;
}

function nears({ amount, move }: Mover, ends: readonly number[]): boolean {
  return ends.some((end) => (end - amount) / move >= 0 && (end - amount) / move <= IN_SIGHT);
}

/**
 * Makes a test of whether a number in the answers to one question, or to one tool's new questions, is getting anywhere.
 * One that wanders is jitter, and one that keeps its way may only be counting calls or time. It must near an end or,
 * with none in sight, be a measure. `unseen` counts the answer's new values. Without it, the answer is only kept.
 */
export function createTrends(job: Job): (reading: Reading, asking: Asking, unseen?: number) => Motion {
  /** Most questions are asked once, so a first answer is only put by. */
  const histories = createMemory<Reading | Map<number, Trend>>(MOST_SERIES);
  /** The last three questions, pauses aside, latest first. */
  let keys: number[] = [];

  function movesIn(series: number, reading: Reading): Moves | undefined {
    const history = histories.get(series);
    if (history instanceof Map) return follow(history, reading);
    const trends = history && new Map<number, Trend>();
    histories.set(series, trends ?? reading);
    if (!history || !trends) return undefined;
    follow(trends, history);
    return follow(trends, reading);
  }

  return (reading, asking, unseen) => {
    const { event, question, wrote, isMiss } = reading;
    const { key, verb } = question;
    // The call is a step, or comes over and over, alone or after one and the same action.
    const isStepped = verb === 'step' || (key === keys[1] && keys[0] === keys[2]);
    if (verb !== 'pause') keys = [key, keys[0] ?? 0, keys[1] ?? 0];
    const own = movesIn(key, reading);
    if (unseen === undefined) return 'still';
    const moves = asking === 'first' ? movesIn(hashOf(event.tool), reading) : own;
    if (!moves || moves.movers.length === 0) return 'still';

    const { goals, isOpenEnded } = job.wishes();
    // A number that a write is given names what it writes to.
    const ends = [0, ...moves.steady, ...goals.filter((goal) => !(wrote && question.holds(hashOf(String(goal)))))];
    // Most of what has changed has only changed back.
    const isRevisit = moves.moved > 2 * unseen + 1;
    // What a write's receipt counts is the writes, unless they were to go on until they took effect.
    const isWatched = asking === 'again' && !isMiss && (!wrote || isOpenEnded);
    const isMeasure = ({ amount, move, ticks }: Mover) => Math.abs(move) >= FELT * amount && (!ticks || isStepped);

    function advances(mover: Mover): boolean {
      if (asking !== 'first' && FRACTION.test(mover.context)) return true;
      if (mover.moves < FEWEST_MOVES || isRevisit || TIME.test(mover.context)) return false;
      return nears(mover, ends) || (isWatched && isMeasure(mover));
    }
    return moves.movers.some(advances) ? 'advances' : moves.movers.some(isMeasure) ? 'stirs' : 'still';
  };
}
