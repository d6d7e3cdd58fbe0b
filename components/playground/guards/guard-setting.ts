import { valueAt } from '@/lib/core/paths';
import { currentDraft, edit, useValue } from '@/lib/store/draft';
import { engine } from '@/lib/store/engine';
import { attempt } from '@/lib/store/notices';
import type { GuardEntry } from '@/lib/worker/catalog';

/** The options of guards that were switched off, so that switching one on again does not reset its limits. */
const setAside = new Map<string, unknown>();

export function useGuardSetting({ id, optIn }: GuardEntry): { on: boolean; setting: unknown } {
  const setting = useValue(['guards', id]);
  return { on: setting === undefined ? !optIn : setting !== false, setting };
}

export function switchGuard({ id, optIn }: GuardEntry, on: boolean): Promise<void> {
  return attempt(async () => {
    const draft = currentDraft();
    const path = ['guards', id];
    const key = `${draft.id} ${id}`;
    if (!on) setAside.set(key, valueAt(draft.input, path));
    // An explicit `true` keeps a guard that was switched by hand in view.
    if (on) edit(path, setAside.get(key) ?? (optIn ? await engine().suggestSetting(id, draft.input) : true));
    else edit(path, false);
  });
}
