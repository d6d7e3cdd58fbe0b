import type { RunEvent } from '../../core/events';

/** A real model's run of a lesson as it is set. `npm run record` writes it, and nobody edits it. */
export interface Recording {
  model: string;
  date: string;
  /** The seeds that were tried until one showed the failure. */
  tries: number;
  /** The guard that solves the lesson, and that would have acted on this run. */
  guard: string;
  events: RunEvent[];
}
