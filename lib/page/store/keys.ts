import { create } from 'zustand';
import { database } from '../storage/database';
import { isIntact } from '../storage/intact';
import { engine } from './engine';
import { tryOrReport } from './notices';

interface KeyEntry {
  key: string;
  remembered: boolean;
}

/** By origin. In memory only, unless the user asks to have one remembered. */
export const useKeys = create<Record<string, KeyEntry>>(() => ({}));

function applyKey(origin: string, entry: KeyEntry): void {
  useKeys.setState({ [origin]: entry });
  void engine().setKey(origin, entry.key.trim());
}

/** For a worker that has been started afresh. */
export function resendKeys(): void {
  for (const [origin, entry] of Object.entries(useKeys.getState())) applyKey(origin, entry);
}

export function setKey(origin: string, entry: KeyEntry): void {
  const wasRemembered = useKeys.getState()[origin]?.remembered;
  applyKey(origin, entry);
  if (!entry.remembered && !wasRemembered) return;
  void tryOrReport(async () => {
    const db = await database();
    await (entry.remembered && entry.key ? db.put('keys', entry.key, origin) : db.delete('keys', origin));
  });
}

export async function recallKeys(): Promise<void> {
  for await (const { key: origin, value } of (await database()).transaction('keys').store) {
    if (isIntact.keys(value)) applyKey(origin, { key: value, remembered: true });
  }
}
