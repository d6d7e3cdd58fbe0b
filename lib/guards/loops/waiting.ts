import { isMostlyValues } from './facts';
import type { Reading } from './reading';
import { mayPass, saysMoreRemains } from './signs';

/** How many times longer than a plain repeat each of these may go on. */
const PATIENCE = { drift: 2, retryAfterPause: 3, prompted: 3, poll: 4, draining: 8, pollAfterPause: 8 };
/** A wait is overdue when it has lasted this many times what was promised. */
const OVERDUE = 3;

const PROMISE =
  /(?:takes?|within|eta|estimated?|expected|usually|预计|大约|通常)\D{0,16}(?:\d{1,4} ?(?:to|-|–|到|至) ?)?(\d{1,5}) ?(sec|min|hour|秒|分钟|小时)/i;

function secondsIn(amount: string | undefined, unit: string): number {
  const size = /hour|小时/i.test(unit) ? 3600 : /min|分/i.test(unit) ? 60 : /ms\b|milli/i.test(unit) ? 0.001 : 1;
  return Number(amount ?? 0) * size;
}

/** Follows the run's pauses and the waits that it was promised, to say how long each call may fairly be repeated. */
export function createWaiting() {
  let before: 'pause' | 'prompt' | undefined;
  let promised = Number.POSITIVE_INFINITY;
  let slept = 0;

  function patienceWith({ verb, tone, text, wrote, facts, question }: Reading, drifted: boolean): number {
    if (slept > promised * OVERDUE) return 1;
    if (verb === 'pause') return PATIENCE.pollAfterPause;
    if (tone === 'failed') return before === 'pause' && mayPass(text) ? PATIENCE.retryAfterPause : 1;
    if (before === 'pause' || question.leaves.some((leaf) => /\bsleep \d/.test(leaf))) return PATIENCE.pollAfterPause;
    if (wrote && saysMoreRemains(text)) return PATIENCE.draining;
    if (tone === 'waiting') return PATIENCE.poll;
    if (before === 'prompt') return PATIENCE.prompted;
    if (!drifted || wrote) return 1;
    const amounts = facts.flatMap(({ values }) => values).filter(({ amount }) => amount !== undefined);
    // A result that is little but numbers is a gauge, and is being watched.
    return isMostlyValues(facts, amounts.length) ? PATIENCE.poll : PATIENCE.drift;
  }

  return {
    /** A user's turn that says nothing new still asks for another look. */
    prompt(): void {
      before = 'prompt';
    },
    /** `drifted`: the answer is the last one with other numbers. */
    patienceFor(reading: Reading, drifted: boolean, progress: boolean): number {
      if (progress) {
        const [, amount, unit] = PROMISE.exec(reading.text.slice(0, 400)) ?? [];
        // The first answers after a promise are news too, and leave it standing.
        if (unit) promised = secondsIn(amount, unit);
        else if (reading.tone !== 'waiting' && reading.verb !== 'pause') promised = Number.POSITIVE_INFINITY;
        slept = 0;
      }
      if (reading.verb === 'pause') {
        const given = JSON.stringify(reading.event.arguments);
        slept += secondsIn(/\d+/.exec(given)?.[0], given);
      }
      const patience = patienceWith(reading, drifted);
      before = reading.verb === 'pause' ? 'pause' : undefined;
      return patience;
    },
  };
}
