import { isMostlyValues } from './facts';
import type { Reading } from './reading';
import { mayPass, saysMoreRemains } from './signs';
import type { Standing } from './waste';
import { secondsIn } from './wishes';

/** How many times longer than a plain repeat each of these may go on. */
const PATIENCE = { drift: 2, retryAfterPause: 3, poll: 4, prompted: 8, draining: 8, pollAfterPause: 8, onTime: 40 };
/** A wait is overdue when it has lasted this many times what was promised. */
const OVERDUE = 3;
const LONGEST_ROUND = 6;
const FIRST_ANSWERS = 2;
const OPENING = 400;

const PROMISE =
  /(?:takes?|within|eta|estimated?|expected|usually|预计|大约|通常)\D{0,16}(?:\d{1,4} ?(?:to|-|–|到|至) ?)?(\d{1,5}) ?(sec|min|hour|秒|分钟|小时)/i;

const DELAY = /^(?:delay|wait|sleep)/i;
const SLEEP = /\bsleep (\d{1,6})/;

/** The seconds that a call waits: as all that it does, or before it looks. */
function pauseIn({ event, question, verb }: Reading): number {
  for (const [name, value] of Object.entries(event.arguments ?? {})) {
    if (Number(value) > 0 && (verb === 'pause' || DELAY.test(name))) return secondsIn(Number(value), name);
  }
  return Number(SLEEP.exec(question.leaves.join(' '))?.[1] ?? 0);
}

/** Follows the run's pauses and the waits that it was promised, to say how long each call may fairly be repeated. */
export function createWaiting() {
  /** A pause, or a user's turn, excuses one round of looking: each call once, up to the first write or failure. */
  let round: { after: 'pause' | 'prompt'; asked: Set<number> } | undefined;
  let promised: number | undefined;
  /** How often the run has made progress since the promise. */
  let gains = 0;
  let slept = 0;

  function followPromise({ text, tone }: Reading, { echo }: Standing, progress: boolean): void {
    // The first answers after a promise are news too, and leave it standing.
    if (tone !== 'waiting' && (echo === 'changed' || (progress && ++gains > FIRST_ANSWERS))) promised = undefined;
    if (progress) {
      const [, amount, unit] = PROMISE.exec(text.slice(0, OPENING)) ?? [];
      if (unit) [promised, gains] = [secondsIn(Number(amount), unit), 0];
      slept = 0;
    }
  }

  function patienceWith(reading: Reading, { echo, motion }: Standing, pause: number): number {
    const { verb, tone, text, wrote, facts } = reading;
    const isPaced = (round?.after === 'pause' && !(wrote && verb === 'write')) || pause > 0;
    if (promised && slept > promised * OVERDUE) return 1;
    if (isPaced && promised && slept <= promised) return PATIENCE.onTime;
    if (tone === 'failed') return isPaced && mayPass(text) ? PATIENCE.retryAfterPause : 1;
    if (isPaced) return PATIENCE.pollAfterPause;
    if (wrote && saysMoreRemains(text)) return PATIENCE.draining;
    if (tone === 'waiting' || (promised && !wrote)) return PATIENCE.poll;
    if (round?.after === 'prompt') return PATIENCE.prompted;
    if (echo !== 'drifted' || wrote || (motion === 'still' && verb !== 'step')) return 1;
    const amounts = facts.flatMap(({ values }) => values).filter(({ amount }) => amount !== undefined);
    // A result that is little but numbers is a gauge, and is being watched.
    return motion === 'wanders' && isMostlyValues(facts, amounts.length) ? PATIENCE.poll : PATIENCE.drift;
  }

  return {
    /** A user's turn that says nothing new still asks for another look. */
    prompt(): void {
      round = { after: 'prompt', asked: new Set() };
    },
    patienceFor(reading: Reading, standing: Standing, progress: boolean): number {
      const { question, tone, verb, wrote } = reading;
      followPromise(reading, standing, progress);
      const pause = pauseIn(reading);
      slept += pause;
      if (verb === 'pause') round = { after: 'pause', asked: new Set() };
      if (round?.asked.has(question.key)) round = undefined;
      const patience = patienceWith(reading, standing, pause);
      round?.asked.add(question.key);
      if (wrote || tone === 'failed' || round?.asked.size === LONGEST_ROUND) round = undefined;
      return patience;
    },
  };
}
