import { TextButton } from '@/components/ui/button';
import { Badge, type Tone } from '@/components/ui/tones';
import type { EndStatus } from '@/lib/core/events';
import { formatCount, formatUsd } from '@/lib/core/format';
import { emptyLedger, type Ledger } from '@/lib/core/ledger';
import { toUsd } from '@/lib/core/money';
import { useDraft } from '@/lib/page/store/draft';
import { openDialog, useIsFirstLook } from '@/lib/page/store/page';
import { useRun } from '@/lib/page/store/run';

/** The outcome is shown beside the cost, so that a cheap run that was cut short does not look like a win. */
const OUTCOMES: Record<EndStatus, [Tone, string]> = {
  answered: ['green', 'answered'],
  'gave-up': ['blue', 'gave up'],
  stopped: ['red', 'task not done'],
  failed: ['red', 'failed'],
  cancelled: ['grey', 'cancelled'],
};

function basisOf({ bases: { billed, reserved } }: Ledger): string {
  if (billed === 0) return 'estimated';
  return reserved > 0 ? 'billed in part' : 'billed';
}

const NOTHING_SPENT = emptyLedger();

export function CostTotal() {
  const ledger = useRun(({ summary }) => summary?.ledger ?? NOTHING_SPENT);
  return <>{ledger.unpriced ? 'Cost unknown' : formatUsd(toUsd(ledger.cost))}</>;
}

export function CostFigure() {
  const ledger = useRun(({ summary }) => summary?.ledger ?? NOTHING_SPENT);
  const end = useRun(({ summary }) => summary?.end);
  const inBrowser = useRun(({ summary }) => summary?.inBrowser);
  const tokenizer = useDraft(({ draft }) => draft?.input.model?.tokenizer);
  const isFirstLook = useIsFirstLook();
  // In a lesson a stop may be the very goal, and the mark says how it went.
  const isLesson = useDraft(({ draft }) => !!draft?.attempt);
  return (
    <section aria-label="Cost" className="flex flex-col">
      <div className="flex items-center justify-between gap-2">
        <p className="text-2xl font-bold tracking-tight tabular-nums">
          <CostTotal />
        </p>
        {end && !isLesson && (
          <Badge tone={end.inDoubt ? 'blue' : OUTCOMES[end.status][0]}>{OUTCOMES[end.status][1]}</Badge>
        )}
      </div>
      {inBrowser && <p className="text-xs text-muted">What it would cost at a host. Here it is free.</p>}
      {ledger.support > 0 && (
        <p className="text-xs text-muted tabular-nums">+ {formatUsd(toUsd(ledger.support))} for the support model</p>
      )}
      {ledger.held > 0 && (
        <p className="text-xs text-amber tabular-nums">
          + {formatUsd(toUsd(ledger.held))} held in the budget for calls that got no bill
        </p>
      )}
      {isFirstLook ? (
        <p className="flex min-h-6 items-center text-xs text-muted">What this run would cost with a real model</p>
      ) : (
        <TextButton
          className="text-xs tabular-nums wrap-anywhere"
          aria-haspopup="dialog"
          title="Change the tokenizer, or see any text as tokens"
          onClick={() => openDialog({ is: 'tokenizer' })}
        >
          {formatCount(ledger.input)} tokens sent, {formatCount(ledger.output)} received ·{' '}
          {inBrowser ? 'counted' : basisOf(ledger)}
          {tokenizer && ` · ${tokenizer}`}
        </TextButton>
      )}
    </section>
  );
}
