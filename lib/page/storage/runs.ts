import type { RunEvent } from '../../core/events';
import { database, type Spend, type StoredRun } from './database';
import { isIntact } from './intact';

const eventKeys = (runId: string) => IDBKeyRange.bound([runId, 0], [runId, Infinity]);

/** Two tabs had the same run open, and the other one moved it on first. */
export class RunMovedOn extends Error {}

/** Adds the events that start at index `from`. Nothing is overwritten, so two tabs can never both continue a run. */
export async function appendEvents(
  run: StoredRun,
  from: number,
  events: RunEvent[],
  spend: Map<number, Spend>,
): Promise<void> {
  const transaction = (await database()).transaction(['runs', 'events', 'spend'], 'readwrite');
  try {
    await Promise.all([
      transaction.objectStore('events').add(events, [run.id, from]),
      transaction.objectStore('runs').put(run),
      ...[...spend].map(([index, entry]) => transaction.objectStore('spend').put(entry, [run.id, index])),
      transaction.done,
    ]);
  } catch (error) {
    const cause = transaction.error ?? error;
    throw cause instanceof Error && cause.name === 'ConstraintError' ? new RunMovedOn() : cause;
  }
}

/** As it is stored, damaged or not. To run or show it, use `loadRun`. */
export async function loadUncheckedRun(id: string) {
  const transaction = (await database()).transaction(['runs', 'events']);
  const [run, chunks, keys] = await Promise.all([
    transaction.objectStore('runs').get(id),
    transaction.objectStore('events').getAll(eventKeys(id)),
    transaction.objectStore('events').getAllKeys(eventKeys(id)),
  ]);
  const expectedStart = (chunk: number) =>
    chunk === 0 ? 0 : (keys[chunk - 1]?.[1] ?? 0) + (chunks[chunk - 1]?.length ?? 0);
  const hasGap = keys.length === 0 || keys.some(([, from], chunk) => from !== expectedStart(chunk));
  return run && { run, events: chunks.flat(), hasGap };
}

/** The latest first. */
export async function listRuns(): Promise<StoredRun[]> {
  const runs = await (await database()).getAll('runs');
  return runs
    .filter((run) => isIntact.runs(run) && !run.experiment)
    .sort((one, other) => other.startedAt - one.startedAt);
}

export async function deleteRun(id: string): Promise<void> {
  const transaction = (await database()).transaction(['runs', 'events'], 'readwrite');
  await Promise.all([
    transaction.objectStore('runs').delete(id),
    transaction.objectStore('events').delete(eventKeys(id)),
    transaction.done,
  ]);
}

export async function spendSince(time: number): Promise<Spend[]> {
  const entries = await (await database()).getAllFromIndex('spend', 'at', IDBKeyRange.lowerBound(time));
  return entries.filter(isIntact.spend);
}
