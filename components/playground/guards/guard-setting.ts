import { valueAt } from '@/lib/core/paths';
import { currentDraft, edit, useValue } from '@/lib/store/draft';
import type { GuardEntry } from '@/lib/worker/catalog';

/** The options of guards that were switched off, so that switching one on again does not reset its limits. */
const setAside = new Map<string, unknown>();

export function useGuardSetting({ id, optIn }: GuardEntry): { on: boolean; setting: unknown } {
  const setting = useValue(['guards', id]);
  return { on: setting === undefined ? !optIn : setting !== false, setting };
}

export function switchGuard({ id, optIn }: GuardEntry, on: boolean): void {
  const draft = currentDraft();
  const path = ['guards', id];
  const key = `${draft.id} ${id}`;
  if (!on) setAside.set(key, valueAt(draft.input, path));
  if (on) edit(path, setAside.get(key) ?? (optIn ? true : undefined));
  else edit(path, optIn ? undefined : false);
}
