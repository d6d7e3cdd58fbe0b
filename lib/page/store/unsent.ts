import type { UnsentAnswer } from '../storage/database';
import { currentDraft, updateDraft, useDraft } from './draft';

/** What is typed on the card with this `waitKey`. It is part of the draft, so it survives a reload. */
export function useUnsent(key: string): [UnsentAnswer, (change: UnsentAnswer) => void] {
  const unsent = useDraft(({ draft }) => draft?.unsent?.[key]) ?? {};
  const keep = (change: UnsentAnswer) =>
    updateDraft({ unsent: { ...currentDraft().unsent, [key]: { ...unsent, ...change } } });
  return [unsent, keep];
}
