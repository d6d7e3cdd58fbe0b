import { useRef } from 'react';
import { currentDraft, replaceInput } from '@/lib/page/store/draft';
import type { Rename } from '@/lib/scenario/edits/rename-within';
import type { ScenarioInput } from '@/lib/scenario/schema';

/**
 * Renames as a name is typed. Each key starts again from the scenario as it was before the first, so a name that is
 * only passed on the way, such as `order` in `order_id`, takes nothing along that was already called so.
 */
export function useRename(rename: (input: ScenarioInput, names: Rename) => ScenarioInput) {
  const typing = useRef<{ start: ScenarioInput; from: string; to: string; latest: ScenarioInput }>(undefined);
  return (name: string, to: string): void => {
    const { input } = currentDraft();
    const last = typing.current;
    const { start, from } = last?.latest === input && last.to === name ? last : { start: input, from: name };
    replaceInput(to === from ? start : rename(start, { from, to }));
    typing.current = { start, from, to, latest: currentDraft().input };
  };
}
