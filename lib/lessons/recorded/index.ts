import type { RunEvent } from '../../core/events';
import { timelineRows } from '../../run/timeline';
import { checkEvents } from '../../scenario/run-log';
import runs from './runs.json';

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

export function findRecordedRun(lessonId: string) {
  const [, recording] = Object.entries(runs).find(([id]) => id === lessonId) ?? [];
  if (!recording) return undefined;
  const { events, ...facts } = recording;
  return { ...facts, rows: timelineRows(checkEvents(events)) };
}
