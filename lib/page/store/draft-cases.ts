import { create } from 'zustand';
import { formatUsd, plural } from '../../core/format';
import type { draftCasesApi } from '../worker/draft-cases';
import { currentDraft, edit } from './draft';
import { engine } from './engine';
import { announce, tryOrReport } from './notices';
import { requireModels } from './require-models';
import { refreshSpend } from './spend';

type Review = Awaited<ReturnType<typeof draftCasesApi.review>>;

/** `offer` waits for a yes. It holds the scenario that it was made for, so that the yes covers no other. */
export const useCaseDrafts = create<{
  offer?: Review & { draft: ReturnType<typeof currentDraft> };
  isWriting?: boolean;
}>(() => ({}));
const { getState, setState } = useCaseDrafts;

export function offerDrafts(): Promise<void> {
  return tryOrReport(async () => {
    const draft = currentDraft();
    const review = await (await engine().caseWriter()).review(draft.input);
    if (await requireModels(review.hosted ? [] : [review.id], offerDrafts)) setState({ offer: { ...review, draft } });
  });
}

/** The drafts join the cases at once, so that nothing that was paid for can be lost. */
export async function writeDrafts(): Promise<void> {
  const { offer, isWriting } = getState();
  if (!offer || isWriting) return;
  setState({ isWriting: true });
  await tryOrReport(async () => {
    const made = await (await engine().caseWriter()).draft(offer.draft.input);
    const { id, input } = currentDraft();
    if (!made || id !== offer.draft.id) return;
    edit(['cases'], [...(input.cases ?? []), ...made.cases]);
    const cost = offer.hosted ? ` for ${formatUsd(made.costUsd)}` : '';
    announce(`Drafted ${plural(made.cases.length, 'case')}${cost}. Read each one, and remove those that are wrong.`);
  });
  setState({ offer: undefined, isWriting: false });
  refreshSpend();
}

export async function cancelDrafts(): Promise<void> {
  if (getState().isWriting) await (await engine().caseWriter()).cancel();
  else setState({ offer: undefined });
}
