// A browser drops the writes that are still queued when a tab goes. Only `localStorage` can be written at that moment.
import { parseJson, stringifyJson } from '../../core/json';
import type { Draft } from './database';
import { isIntact } from './intact';

const PREFIX = 'reins-unsaved-';

export function rescueDraft(draft: Draft): void {
  try {
    localStorage.setItem(PREFIX + draft.id, stringifyJson(draft));
  } catch {
    // It is blocked or full, and there is no page left to say so on.
  }
}

const isDraft = (value: unknown): value is Draft => isIntact.drafts(value);

/** Hands over each rescued draft, and forgets it once `keep` has resolved. */
export async function takeRescued(keep: (draft: Draft) => Promise<void>): Promise<void> {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
    const draft: unknown = parseJson(localStorage.getItem(key) ?? '');
    if (isDraft(draft)) await keep(draft);
    localStorage.removeItem(key);
  }
}
