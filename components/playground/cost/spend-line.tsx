import { useEffect } from 'react';
import { TextButton } from '@/components/ui/button';
import { Callout } from '@/components/ui/tones';
import { formatUsd } from '@/lib/core/format';
import { openDialog } from '@/lib/page/store/page';
import { useRun } from '@/lib/page/store/run';
import { refreshSpend, type Span, useSpend } from '@/lib/page/store/spend';

export const NOW: Record<Span, string> = { hour: 'this hour', day: 'today' };

const showSpend = () => openDialog({ is: 'spend' });

/** Stands where it cannot be missed, once real spend passes an alert level. */
export function SpendAlert() {
  const { periods, alerts } = useSpend();
  const progress = useRun(({ summary }) =>
    summary && !summary.simulated ? `${summary.events} ${summary.activity}` : '',
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: a real run's progress is what makes the totals stale
  useEffect(refreshSpend, [progress]);
  const passed = (['day', 'hour'] as const).find((span) => (periods?.[span].at(-1)?.usd ?? 0) > alerts[span]);
  if (!passed) return null;
  return (
    <Callout role="alert" tone="red">
      Real spend {NOW[passed]} is {formatUsd(periods?.[passed].at(-1)?.usd ?? 0)}, past your alert level of{' '}
      {formatUsd(alerts[passed])}.{' '}
      <TextButton className="underline" onClick={showSpend}>
        See the spend
      </TextButton>
    </Callout>
  );
}

export function SpendLine() {
  const periods = useSpend((state) => state.periods);
  if (!periods) return null;
  const now = (span: Span) => `${formatUsd(periods[span].at(-1)?.usd ?? 0)} ${NOW[span]}`;
  const held = periods.day.at(-1)?.heldUsd ?? 0;
  return (
    <TextButton className="text-xs" aria-haspopup="dialog" onClick={showSpend}>
      Real spend: {now('hour')}, {now('day')}{' '}
      {held > 0 && <span className="whitespace-nowrap">+ {formatUsd(held)} held</span>}
    </TextButton>
  );
}
