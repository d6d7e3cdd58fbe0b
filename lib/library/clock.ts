import type { Run } from '../engine/run';

export interface Clock {
  now(): number;
  /** Active milliseconds since the run's latest event. */
  sinceLastEvent(): number;
  /** The time from `askedAt` until now went on waiting for a person. */
  excuse(askedAt: number): void;
}

export function createClock({ state }: Run, now: () => number): Clock {
  let startedAt: number | undefined;
  let excused = 0;
  let excusedUntil = -Infinity;
  return {
    now,
    sinceLastEvent() {
      // The run starts with its first turn, however long before that its monitor was made.
      startedAt ??= now();
      return Math.max(0, Math.round(now() - startedAt - excused) - state.at);
    },
    excuse(askedAt) {
      const answeredAt = now();
      excused += answeredAt - Math.max(askedAt, excusedUntil);
      excusedUntil = answeredAt;
    },
  };
}

/** `AbortSignal.timeout` and `setTimeout` both refuse an infinite time. */
export const timeoutOf = (ms: number) => (ms === Infinity ? {} : { timeoutMs: ms });

/** What `AbortSignal.timeout` makes `fetch` and its like throw. */
export const isTimeout = (error: unknown) => error instanceof Error && error.name === 'TimeoutError';
