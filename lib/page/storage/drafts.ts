import { type Draft, database } from './database';
import { isIntact } from './intact';

export async function saveDraft(draft: Draft): Promise<void> {
  const transaction = (await database()).transaction(draft.attempt ? 'attempts' : 'drafts', 'readwrite');
  // Committed at once rather than when the event loop idles, which a reload may not wait for.
  await Promise.all([transaction.done, transaction.store.put(draft), transaction.commit()]);
}

export async function loadDraft(id: string, store: 'drafts' | 'attempts' = 'drafts'): Promise<Draft | undefined> {
  const draft = await (await database()).get(store, id);
  return isIntact[store](draft) ? draft : undefined;
}

export async function hasDamagedDrafts(): Promise<boolean> {
  return !(await (await database()).getAll('drafts')).every(isIntact.drafts);
}

/** The latest first. */
export async function listDrafts(): Promise<Draft[]> {
  const drafts = await (await database()).getAll('drafts');
  return drafts.filter(isIntact.drafts).sort((one, other) => other.savedAt - one.savedAt);
}

export async function deleteDraft(id: string): Promise<void> {
  await (await database()).delete('drafts', id);
}
