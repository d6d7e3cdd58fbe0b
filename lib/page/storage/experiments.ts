import { InputError } from '../../core/errors';
import { toNanos } from '../../core/money';
import type { Spending, Trial } from '../../tune/experiment';
import { database, type StoredExperiment } from './database';
import { isLocked, RUNNING_ELSEWHERE } from './experiment-lock';
import { isIntact } from './intact';

const within = (id: string) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/** A real run of an experiment is stored as any other, under an id that starts with the experiment's. */
export const runIdOf = (id: string, index: number): string => `${id}/${index}`;
const firstAndLastRunId = (id: string) => [`${id}/`, `${id}/~`] as const;

/** `trials` take the place of any stored ones with the same index. */
export async function saveExperiment(experiment: StoredExperiment, trials: readonly Trial[]): Promise<void> {
  const transaction = (await database()).transaction(['experiments', 'trials'], 'readwrite');
  const store = transaction.objectStore('trials');
  const last = await store.openKeyCursor(within(experiment.id), 'prev');
  await Promise.all([
    transaction.objectStore('experiments').put(experiment),
    trials.length > 0 && store.put([...trials], [experiment.id, (last?.key[1] ?? 0) + 1]),
    transaction.done,
  ]);
}

export async function loadExperiment(id: string) {
  const transaction = (await database()).transaction(['experiments', 'trials']);
  const [experiment, batches] = await Promise.all([
    transaction.objectStore('experiments').get(id),
    transaction.objectStore('trials').getAll(within(id)),
  ]);
  if (experiment && !(isIntact.experiments(experiment) && batches.every(isIntact.trials))) {
    throw new InputError('That experiment is damaged, so it cannot be opened.');
  }
  return experiment && { experiment, trials: new Map(batches.flat().map((trial) => [trial.index, trial])) };
}

/** The indexes of the real runs that have a log. */
export async function storedRunsOf(id: string): Promise<number[]> {
  const ids = await (await database()).getAllKeys('runs', IDBKeyRange.bound(...firstAndLastRunId(id)));
  return ids.map((runId) => Number(runId.slice(id.length + 1)));
}

/** What these real runs had spent when they were last saved. */
export async function storedSpending(id: string, indexes: readonly number[]): Promise<Spending[]> {
  const { store } = (await database()).transaction('runs');
  return Promise.all(
    indexes.map(async (index) => {
      const run = [await store.get(runIdOf(id, index))].find(isIntact.runs);
      const support = toNanos(run?.supportUsd ?? 0);
      return { index, cost: toNanos(run?.costUsd ?? 0) + support, support, held: toNanos(run?.heldUsd ?? 0) };
    }),
  );
}

export async function lastSavedAt(id: string): Promise<number | undefined> {
  return (await (await database()).get('experiments', id))?.savedAt;
}

/** The latest first. */
export async function listExperiments(): Promise<StoredExperiment[]> {
  const experiments = await (await database()).getAll('experiments');
  return experiments.filter(isIntact.experiments).sort((one, other) => other.startedAt - one.startedAt);
}

/** What its runs cost stays on record. */
export async function deleteExperiment(id: string): Promise<void> {
  if (await isLocked(id)) throw new InputError(`${RUNNING_ELSEWHERE} Stop it there first.`);
  const transaction = (await database()).transaction(['experiments', 'trials', 'runs', 'events'], 'readwrite');
  const [first, last] = firstAndLastRunId(id);
  await Promise.all([
    transaction.objectStore('experiments').delete(id),
    transaction.objectStore('trials').delete(within(id)),
    transaction.objectStore('runs').delete(IDBKeyRange.bound(first, last)),
    transaction.objectStore('events').delete(IDBKeyRange.bound([first], [last])),
    transaction.done,
  ]);
}
