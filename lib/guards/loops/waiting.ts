// A part of stage 3. Tells waiting from being stuck.
import { readFailure } from '../../text/failures';
import { saysMoreRemains, saysOver } from '../../text/results';
import { THRESHOLDS } from './thresholds';
import type { Observation } from './verdict';

/** What is absent may not be there yet. */
const WORTH_WAITING = new Set(['transient', 'timeout', 'absent']);

export function createWaiting() {
  let latestCall = 0;
  let pausedAtCall = Number.NEGATIVE_INFINITY;
  /** The clock when the latest call ended, plus the time that the model has taken since. */
  let busyUntil = 0;

  return {
    /** A slow model is not waiting for anything. */
    addModelTime(ms: number): void {
      busyUntil += ms;
    },
    /** A user's turn that says nothing new still asks for another look. */
    addPrompt(): void {
      pausedAtCall = latestCall;
    },
    /** How many times longer than a plain repeat the like of this call may go on. */
    patienceWith({ event, pauses, sameAs, write, failed, tone }: Observation): number {
      latestCall = event.call;
      if (pauses || (event.outcome !== 'timeout' && event.at - busyUntil >= THRESHOLDS.clockPauseMs))
        pausedAtCall = event.call;
      busyUntil = event.at;
      const followsPause = pausedAtCall >= sameAs && event.call - pausedAtCall < THRESHOLDS.callsAfterPause;
      const isPaced = pauses || (followsPause && (!write || pausedAtCall === event.call - 1));
      if (failed) return isPaced && WORTH_WAITING.has(readFailure(event.text).cause) ? THRESHOLDS.pollPatience : 1;
      if (isPaced) return saysOver(event.text) ? 1 : THRESHOLDS.pausePatience;
      if (write && saysMoreRemains(event.text)) return THRESHOLDS.pausePatience;
      return tone === 'waiting' && write !== 'declared' && write !== 'named' ? THRESHOLDS.pollPatience : 1;
    },
  };
}
