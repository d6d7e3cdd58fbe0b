import { valueAt } from '@/lib/core/paths';
import { DEFAULT_STEP_LIMIT, scaleToSteps } from '@/lib/guards/step-limit';
import { currentDraft, edit, updateDraft, useValue } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import { tryOrReport } from '@/lib/page/store/notices';
import type { GuardEntry } from '@/lib/page/worker/catalog';

export function useGuardSetting({ id, optIn }: GuardEntry): { on: boolean; setting: unknown } {
  const setting = useValue(['guards', id]);
  return { on: setting === undefined ? !optIn : setting !== false, setting };
}

/** What an option stands at while it is unset, under this setting of max steps. Undefined: there is no limit. */
export function defaultOption({ dial, schema }: GuardEntry, option: string, maxSteps: unknown): unknown {
  const standard = valueAt(schema, ['properties', option, 'default']);
  if (!dial?.followsSteps || option !== dial.option) return standard;
  if (maxSteps === false) return undefined;
  return scaleToSteps(Number(standard), Number(valueAt(maxSteps, ['limit'])) || DEFAULT_STEP_LIMIT);
}

export function switchGuard({ id, optIn }: GuardEntry, on: boolean): Promise<void> {
  return tryOrReport(async () => {
    const draft = currentDraft();
    const path = ['guards', id];
    if (!on) updateDraft({ switchedOff: { ...draft.switchedOff, [id]: valueAt(draft.input, path) } });
    // An explicit `true` keeps a guard that was switched by hand in view.
    if (on) edit(path, draft.switchedOff?.[id] ?? (optIn ? await engine().suggestSetting(id, draft.input) : true));
    else edit(path, false);
  });
}
