import { formatRates, formatUsd } from '@/lib/core/format';
import { HOSTS, originOf } from '@/lib/models/providers/hosts';
import { useDraft } from '@/lib/page/store/draft';
import { cancelDrafts, useCaseDrafts, writeDrafts } from '@/lib/page/store/draft-cases';
import { KeyField } from '../playground/model/real-form';
import { Button } from '../ui/button';

/** Under a long list of cases, the offer would otherwise open out of sight. */
const reveal = (offer: HTMLElement | null) => void offer?.scrollIntoView({ block: 'center' });

/** Says what drafting cases would send and cost, and waits for a yes. `onDrafted` is called afterwards. */
export function DraftOffer({ onDrafted }: { onDrafted(): void }) {
  const { offer, isWriting } = useCaseDrafts();
  const draftId = useDraft(({ draft }) => draft?.id);
  if (!offer || offer.draft.id !== draftId) return null;
  const { id, hosted, worstUsd } = offer;
  return (
    <section
      ref={reveal}
      aria-label="Draft cases"
      className="flex flex-col gap-2 rounded-lg border border-l-4 border-l-gold p-2.5 wrap-anywhere"
    >
      <p>
        <strong className="font-semibold">{id}</strong> {hosted ? `at ${hosted.host}` : 'in this browser'} reads the
        prompt and the tools, and writes cases for you to review.
      </p>
      {hosted && (
        <>
          <p className="text-xs text-muted">
            It costs at most {formatUsd(worstUsd)}, at {formatRates(hosted.price)}.
          </p>
          <KeyField origin={hosted.host} host={HOSTS.find((host) => originOf(host) === hosted.host)} />
        </>
      )}
      <div className="flex gap-1.5" aria-live="polite">
        <Button look="primary" disabled={isWriting} onClick={() => writeDrafts().then(onDrafted)}>
          {isWriting ? 'Writing…' : 'Confirm and draft'}
        </Button>
        <Button onClick={cancelDrafts}>Cancel</Button>
      </div>
    </section>
  );
}
