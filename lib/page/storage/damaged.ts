import { database } from './database';
import { deleteExperiment } from './experiments';
import { isIntact } from './intact';
import { deleteRun, loadUncheckedRun } from './runs';

const NOUNS = { drafts: 'scenario', attempts: 'lesson', runs: 'run', experiments: 'experiment' };

type Store = keyof typeof NOUNS;

/** A record that cannot be opened. Somebody may still want what is left of it. */
export interface Damaged {
  id: string;
  noun: string;
  read(): Promise<unknown>;
  remove(): Promise<void>;
}

export async function listDamaged(stores: Store[]): Promise<Damaged[]> {
  const db = await database();
  async function damagedIn(store: Store): Promise<Damaged[]> {
    const remove = { runs: deleteRun, experiments: deleteExperiment };
    const records = (await db.getAll(store)).filter((record) => !isIntact[store](record));
    return records.map((record) => ({
      id: `${store}/${record.id}`,
      noun: NOUNS[store],
      read: async () => (store === 'runs' ? loadUncheckedRun(record.id) : record),
      remove: () =>
        store === 'runs' || store === 'experiments' ? remove[store](record.id) : db.delete(store, record.id),
    }));
  }
  return (await Promise.all(stores.map(damagedIn))).flat();
}
