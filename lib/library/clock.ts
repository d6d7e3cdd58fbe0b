export interface Clock {
  now(): number;
  /** Active milliseconds since the run's latest event. */
  sinceLastEvent(): number;
  /** The time from `askedAt` until now was spent waiting for a person, and does not count. */
  leaveOutWait(askedAt: number): void;
}

/** `lastEventAt` gives the time of the run's latest event. */
export function createClock(lastEventAt: () => number, now: () => number): Clock {
  let startedAt: number | undefined;
  let waitedMs = 0;
  let waitedUntil = -Infinity;
  return {
    now,
    sinceLastEvent() {
      // The run starts with its first turn, however long before that its monitor was made.
      startedAt ??= now();
      return Math.max(0, Math.round(now() - startedAt - waitedMs) - lastEventAt());
    },
    leaveOutWait(askedAt) {
      const answeredAt = now();
      waitedMs += answeredAt - Math.max(askedAt, waitedUntil);
      waitedUntil = answeredAt;
    },
  };
}

/** `AbortSignal.timeout` and `setTimeout` both refuse an infinite time. */
export const timeoutField = (ms: number) => (ms === Infinity ? {} : { timeoutMs: ms });

/** What `AbortSignal.timeout` makes `fetch` and its like throw. */
export const isTimeout = (error: unknown) => error instanceof Error && error.name === 'TimeoutError';
