import { parseJson, stringifyJson } from '../../core/json';
import { type Draft, database } from './database';
import { isIntact } from './intact';

const storeFor = ({ attempt }: Pick<Draft, 'attempt'>) => (attempt ? 'attempts' : 'drafts');

export async function saveDraft(draft: Draft): Promise<void> {
  const transaction = (await database()).transaction(storeFor(draft), 'readwrite');
  // Committed at once rather than when the event loop idles, which a reload may not wait for.
  await Promise.all([transaction.done, transaction.store.put(draft), transaction.commit()]);
}

export async function loadDraft(wanted: Pick<Draft, 'id' | 'attempt'>): Promise<Draft | undefined> {
  const store = storeFor(wanted);
  const draft = await (await database()).get(store, wanted.id);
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

const RESCUE_PREFIX = 'reins-unsaved-';

/** A browser drops the writes that are still queued when a tab closes. Only `localStorage` can be written then. */
export function rescueDraft(draft: Draft): void {
  try {
    localStorage.setItem(RESCUE_PREFIX + draft.id, stringifyJson(draft));
  } catch {
    // It is blocked or full, and there is no page left to say so on.
  }
}

const isDraft = (value: unknown): value is Draft => isIntact.drafts(value);

/** Hands over each rescued draft, and forgets it once `keep` has resolved. */
export async function takeRescued(keep: (draft: Draft) => Promise<void>): Promise<void> {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(RESCUE_PREFIX))) {
    const draft: unknown = parseJson(localStorage.getItem(key) ?? '');
    if (isDraft(draft)) await keep(draft);
    localStorage.removeItem(key);
  }
}
