import clsx from 'clsx';
import { useState } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { Field, Section } from '@/components/ui/field';
import { NumberInput } from '@/components/ui/inputs';
import { formatCost, formatUsd, plural } from '@/lib/core/format';
import { sumOf } from '@/lib/core/sum';
import { type Span, setAlert, useSpend } from '@/lib/page/store/spend';
import type { Period } from '@/lib/run/spend-periods';
import { NOW } from './spend-line';

const LABELS: Record<Span, Intl.DateTimeFormatOptions> = {
  hour: { hour: 'numeric', minute: '2-digit' },
  day: { day: 'numeric', month: 'short' },
};

function Bars({ span, periods }: { span: Span; periods: Period[] }) {
  const alert = useSpend(({ alerts }) => alerts[span]);
  const [typed, setTyped] = useState<number | string | undefined>(alert);
  const top = Math.max(...periods.map(({ usd }) => usd)) || 1;
  const when = (start = 0) => new Date(start).toLocaleString('en', LABELS[span]);
  const unpriced = sumOf(periods, (period) => period.unpriced);
  const held = sumOf(periods, (period) => period.heldUsd);
  const isLevel = (value: typeof typed): value is number => typeof value === 'number' && value >= 0;

  function type(value: typeof typed): void {
    setTyped(value);
    if (isLevel(value)) setAlert(span, value);
  }

  return (
    <Section title={`By ${span}`} aside={`${formatUsd(periods.at(-1)?.usd ?? 0)} ${NOW[span]}`}>
      <ol className="flex h-20 items-end gap-0.5 border-b">
        {periods.map(({ start, usd, heldUsd }) => (
          <li
            key={start}
            title={`${when(start)}: ${formatCost(usd, heldUsd)}`}
            className={clsx('grow rounded-t-xs', usd > alert ? 'bg-red' : 'bg-blue')}
            style={{ height: usd > 0 ? `max(2px, ${(usd / top) * 100}%)` : 0 }}
          >
            <span className="sr-only">
              {when(start)}: {formatCost(usd, heldUsd)}
            </span>
          </li>
        ))}
      </ol>
      <p className="flex justify-between text-xs text-muted">
        <span>{when(periods[0]?.start)}</span>
        <span>{when(periods.at(-1)?.start)}</span>
      </p>
      {held > 0 && (
        <p className="text-xs text-amber">
          Not counted: {formatUsd(held)} was held for calls that got no bill. They cost that much at most.
        </p>
      )}
      {unpriced > 0 && (
        <p className="text-xs text-amber">Not counted: {plural(unpriced, 'call')} with no known price.</p>
      )}
      <Field
        label={`Alert past this many dollars in one ${span}`}
        error={isLevel(typed) ? undefined : 'Enter a number of dollars.'}
      >
        {(control) => <NumberInput className="w-28" value={typed} onChange={type} {...control} />}
      </Field>
    </Section>
  );
}

export function SpendDialog() {
  const periods = useSpend((state) => state.periods);
  return (
    <Dialog title="Real spend" lead="What real models have cost, over all runs from this browser.">
      {periods && (['hour', 'day'] as const).map((span) => <Bars key={span} span={span} periods={periods[span]} />)}
    </Dialog>
  );
}
