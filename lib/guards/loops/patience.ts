import { mayPass, readFailure } from '../../text/failures';
import { saysMoreRemains, saysOver } from '../../text/results';
import { type Job, secondsIn } from './job';
import type { Reading } from './reading';
import { isPaging } from './signs';
import type { Standing } from './waste';

/** How many times longer than a plain repeat each of these may go on. */
const PATIENCE = { moving: 2, pacedRetry: 4, poll: 4, prompted: 8, draining: 8, pacedPoll: 8, onTime: 40 };
/** For how many calls without progress each of these holds a stop off. */
const DOUBT = { passingFailure: 7, sweep: 11, openEnded: 11 };
/** A wait is overdue when it has lasted this many times what was promised. */
const OVERDUE = 3;
/** A pause, or a user's turn, excuses one look each by this many calls. */
const LONGEST_ROUND = 6;
const OPENING = 400;

const PROMISE =
  /(?:takes?|within|eta|estimated?|expected|usually|预计|大约|通常)\D{0,16}(?:\d{1,4} ?(?:to|-|–|到|至) ?)?(\d{1,5}) ?(sec|min|hour|秒|分钟|小时)/i;
const DELAY = /^(?:delay|wait|sleep)/i;
const SLEEP = /\bsleep (\d{1,6})/;

/** The seconds that a call waits: as all that it does, or before it looks. */
function pauseIn({ event, question }: Reading): number {
  for (const [name, value] of Object.entries(event.arguments ?? {})) {
    if ((question.verb === 'pause' || DELAY.test(name)) && Number(value) > 0) return secondsIn(Number(value), name);
  }
  return Number(SLEEP.exec(question.leaves[0] ?? '')?.[1] ?? 0);
}

function promiseIn({ text }: Reading): number | undefined {
  const [, amount, unit] = PROMISE.exec(text.slice(0, OPENING)) ?? [];
  return unit ? secondsIn(Number(amount), unit) : undefined;
}

/**
 * Work that shows no effect looks just like a loop. Such a run is nudged as usual, but not yet stopped. `idle` counts
 * the calls since the last progress.
 */
export function isInDoubt(
  { event, question, text, tone }: Reading,
  { times }: Standing,
  idle: number,
  job: Job,
): boolean {
  // A failure that the tool itself reports is beyond doubt.
  if (event.outcome !== 'ok') return false;
  if (idle <= DOUBT.passingFailure && tone === 'failed' && mayPass(readFailure(text))) return true;
  if (times === 1) {
    const isSweep =
      question.kinship === 'next' || (tone === 'empty' && question.isCode && question.swapped.length === 1);
    return idle <= DOUBT.sweep && ((isSweep && !isPaging(event)) || saysMoreRemains(text));
  }
  if (tone === 'failed') return false;
  return times <= job.size() || (idle <= DOUBT.openEnded && job.wishes().isOpenEnded && !saysOver(text));
}

/** Follows the run's pauses and the waits that it was promised, to say how long each call may fairly be repeated. */
export function createPatience() {
  /** The latest call, and the calls at which the run last paused and was last prompted. */
  let latest = 0;
  let pausedAt = Number.NEGATIVE_INFINITY;
  let promptedAt = Number.NEGATIVE_INFINITY;
  let promised: number | undefined;
  /** The seconds of pause since the last progress. */
  let slept = 0;

  function patienceWith(reading: Reading, standing: Standing, pause: number): number {
    const { question, tone, text, wrote } = reading;
    const { asking, askedAt, isLive, echo, news } = standing;
    const follows = (moment: number) => moment >= askedAt && latest - moment < LONGEST_ROUND;
    const isWrite = wrote && question.verb === 'write';
    const isPaced = pause > 0 || (follows(pausedAt) && !isWrite);
    if (promised && slept > promised * OVERDUE) return 1;
    if (isPaced && promised && slept <= promised) return PATIENCE.onTime;
    if (tone === 'failed') {
      if (isPaced && mayPass(readFailure(text))) return PATIENCE.pacedRetry;
    } else if (isPaced) return saysOver(text) ? 1 : PATIENCE.pacedPoll;
    else if (wrote && saysMoreRemains(text)) return PATIENCE.draining;
    else if (tone === 'waiting' && !isWrite) return PATIENCE.poll;
    else if (follows(promptedAt)) return PATIENCE.prompted;
    return asking === 'again' && (isLive || (echo === 'drifted' && news === 'drift' && !wrote)) ? PATIENCE.moving : 1;
  }

  return {
    /** A user's turn that says nothing new still asks for another look. */
    prompt(): void {
      promptedAt = latest;
    },
    after(reading: Reading, standing: Standing, progress: boolean): number {
      const pause = pauseIn(reading);
      latest = reading.event.call;
      if (reading.question.verb === 'pause') pausedAt = latest;
      // A new write starts another job, for which an old promise does not hold.
      if (progress) promised = promiseIn(reading) ?? (standing.write === 'new' ? undefined : promised);
      slept = progress ? 0 : slept + pause;
      return progress ? 1 : patienceWith(reading, standing, pause);
    },
  };
}
