import { contextOf } from './facts';
import { createMemory } from './memory';
import type { Reading } from './reading';
import { hashOf, isOpaque } from './tokens';

/** What an answer's numbers did since the question was last asked. `ticks`: they only counted the calls. */
export type Motion = 'advances' | 'wanders' | 'ticks' | 'still';

interface Setting {
  goals: () => number[];
  isRetest: boolean;
  isFirst: boolean;
  hasNewIds: boolean;
  /** Most of what has changed in the answer has only changed back. */
  isRevisit: boolean;
}

/** The history of one number in the answers to one question. */
interface Trend {
  first: number;
  last: number;
  /** The sum of every move, up or down. */
  travelled: number;
  moves: number;
  lastMove: number;
  /** The call at which it was last seen. */
  call: number;
}

/** A number that has just moved the way that it has mostly gone. */
interface Mover {
  amount: number;
  move: number;
  context: string;
  moves: number;
  /** It keeps step with the calls, as a serial number or a clock does. */
  countsCalls: boolean;
}

/** A number is going somewhere when this share of its way was not doubled back on. */
const STRAIGHT = 0.7;
/** An end that this many calls would not reach is not in sight. */
const IN_SIGHT = 40;
/** After this many moves one way, a number is no jitter. */
const STEADILY = 4;
const MOST_MOVERS = 20;
const MOST_WATCHED = 50;
const MOST_TRENDS = 1000;
/** The words around a number that has an end, that counts time or use, that is a place, or that counts work. */
const FRACTION = /\d ?(?:\/|of) ?\d/;
const TIME =
  /(?:^|[^a-z])(?:turns?|moves|ticks?|frame|sec(?:ond)?s|min(?:ute)?s|ago|since|views|calls|checks|requests|balance|cost)(?![a-z])|[次秒]|分钟|余额/;
const BOUNDED = /%|progress|percent|remaining|left|进度|剩余/;
const PLACE = /\b(?:page|step|level|floor|slide|position|volume|zoom|day|week|month|year)\b|[页层步楼月]/;
const WORK = /\d ?[kmgt]i?b\b(?!\/)|^\w{1,40}(?<!us)ed |done|complete|processed|bytes|rows|完成|已/;

/** The calls of one cursor are one question. */
function seriesOf({ event, question }: Reading): number {
  return question.newValues.length > 0 && question.newValues.every(isOpaque) ? hashOf(event.tool) : question.key;
}

function nears({ amount, move }: Mover, ends: readonly number[]): boolean {
  return ends.some((end) => (end - amount) / move >= 0 && (end - amount) / move <= IN_SIGHT);
}

interface Moves {
  movers: Mover[];
  steady: number[];
  moved: number;
}

/** Brings the trends of a question up to its latest answer. */
function movesIn({ event: { call }, facts }: Reading, trends: Map<number, Trend>): Moves {
  const found: Moves = { movers: [], steady: [], moved: 0 };
  for (const fact of facts) {
    fact.values.forEach((value, place) => {
      const { amount } = value;
      const before = trends.get(fact.gist + place);
      // Of a list's rows, the first stands for all.
      if (amount === undefined || before?.call === call || (!before && trends.size >= MOST_TRENDS)) return;
      const first = before?.first ?? amount;
      const move = amount - (before?.last ?? amount);
      const travelled = (before?.travelled ?? 0) + Math.abs(move);
      const moves = (before?.moves ?? 0) + (move === 0 ? 0 : 1);
      trends.set(fact.gist + place, { first, last: amount, travelled, moves, lastMove: move, call });
      if (move === 0) found.steady.push(amount);
      if (!before || move === 0) return;
      found.moved += 1;
      if (Math.sign(move) * (amount - first) < STRAIGHT * travelled || found.movers.length >= MOST_MOVERS) return;
      const countsCalls = move === before.lastMove || move === call - before.call;
      found.movers.push({ amount, move, context: contextOf(fact, value), moves, countsCalls });
    });
  }
  return found;
}

/**
 * Makes a test of whether the numbers in the answers to one question are getting anywhere. One that wanders is jitter,
 * and one that keeps its way may only be counting calls or time. It is progress when it nears an end. With none in
 * sight, it must not measure time, and the rest of the answer must not be one that the run had left behind.
 */
export function createTrends(): (reading: Reading, setting: Setting) => Motion {
  /** Most questions are asked once, so a first answer is only put by. */
  const histories = createMemory<Reading | Map<number, Trend>>(MOST_WATCHED);
  /** The last two questions, pauses aside. */
  let lastCalls = [0];
  let lastStep: number | undefined;

  function follow(reading: Reading, series: number): Moves {
    const history = histories.get(series);
    if (history instanceof Map) return movesIn(reading, history);
    const trends = history && new Map<number, Trend>();
    histories.set(series, trends ?? reading);
    if (!history || !trends) return { movers: [], steady: [], moved: 0 };
    movesIn(history, trends);
    return movesIn(reading, trends);
  }

  /** A tool's different tries all fail, but a number in the error nears a goal, or a limit that stands beside it. */
  function closesIn(reading: Reading, goals: Setting['goals']): boolean {
    const { movers, steady } = follow(reading, hashOf(`${reading.event.tool} tries`));
    return movers.some(
      (mover) => mover.moves > 1 && !TIME.test(mover.context) && nears(mover, [...goals(), ...steady]),
    );
  }

  return (reading, { goals, hasNewIds, isRetest, isFirst, isRevisit }) => {
    const { movers, steady, moved } = follow(reading, seriesOf(reading));
    const { verb, question, wrote, tone } = reading;
    // One call, made over and over, in whose answer one number alone moves, is stepping that number.
    const isPlain = !wrote && moved === 1 && !hasNewIds;
    const isStepped =
      verb === 'step' ? question.key === lastStep : isPlain && lastCalls.every((key) => key === question.key);
    if (verb === 'step') lastStep = question.key;
    if (verb !== 'pause') lastCalls = [question.key, lastCalls[0] ?? 0];

    // A number that a write is given names what it writes to.
    const ends = () => goals().filter((goal) => !(wrote && question.holds(hashOf(String(goal)))));

    function advances(mover: Mover): boolean {
      const { context, moves, countsCalls } = mover;
      if (FRACTION.test(context)) return true;
      if (tone === 'failed' && !isRetest) return false;
      if (nears(mover, ends())) return true;
      // One move is no trend.
      if (moves === 1) return false;
      if (BOUNDED.test(context)) return true;
      if (isRevisit) return false;
      if (nears(mover, [0, ...steady])) return true;
      if (tone === 'empty' || TIME.test(context)) return false;
      if (isStepped || PLACE.test(context)) return true;
      // What a write's receipt counts is the writes.
      return !wrote && (WORK.test(context) || (moves >= STEADILY && !countsCalls));
    }

    if (movers.some(advances) || (isFirst && tone === 'failed' && closesIn(reading, goals))) return 'advances';
    if (moved === 0) return 'still';
    return movers.filter(({ countsCalls }) => countsCalls).length === moved ? 'ticks' : 'wanders';
  };
}
