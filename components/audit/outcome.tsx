import clsx from 'clsx';
import { addMoney, countByMark, type Money, noMoney } from '@/lib/analysis/audit/totals';
import { formatCount, formatUsd, plural } from '@/lib/core/format';
import { useAudit } from '@/lib/store/audit';

function Figure({ label, value, note, className }: { label: string; value: string; note: string; className?: string }) {
  return (
    <div className="min-w-0">
      <dt className="text-xs text-muted">{label}</dt>
      <dd className={clsx('text-xl font-bold tracking-tight tabular-nums', className)}>{value}</dd>
      <dd className="text-xs text-muted">{note}</dd>
    </div>
  );
}

function moneyNote(saved: Money, spent: Money): string {
  if (spent.priced === 0) return 'no run names a model with a known price';
  const unknown = saved.unpriced > 0 ? `; ${plural(saved.unpriced, 'stopped run')} with no price` : '';
  return `of ${formatUsd(spent.usd)}${spent.unpriced > 0 ? ' known' : ''}${unknown}`;
}

/** What the limits come to, over all the runs. */
export function Outcome() {
  const { runs, stops, marks, judging } = useAudit();
  const [all, stopped] = [countByMark(marks), countByMark(marks, (index) => stops[index])];
  const [spent, saved] = [noMoney(), noMoney()];
  let [tokens, savedTokens] = [0, 0];
  for (const [index, run] of runs.entries()) {
    const stop = stops[index];
    tokens += run.tokens;
    savedTokens += stop?.savedTokens ?? 0;
    addMoney(spent, run.costUsd);
    if (stop) addMoney(saved, stop.savedUsd);
  }
  const estimated = runs.filter(({ tokenBasis }) => tokenBasis !== 'recorded').length;
  const basis = estimated === 0 ? 'as recorded' : estimated === runs.length ? 'estimated' : 'partly estimated';
  const isMoneyUnknown = spent.priced === 0 || (saved.priced === 0 && saved.unpriced > 0);
  return (
    <section
      aria-label="Outcome"
      aria-busy={judging !== undefined}
      className="relative shrink-0 overflow-hidden rounded-xl border bg-panel px-4 py-3"
    >
      <h2 aria-live="polite" className="text-base font-semibold">
        These limits stop {formatCount(stopped.good + stopped.bad + stopped.unmarked)} of {plural(runs.length, 'run')}.
      </h2>
      <dl className="mt-2 grid grid-cols-2 gap-x-4 gap-y-2 sm:grid-cols-4">
        <Figure
          label="Bad runs caught"
          value={all.bad > 0 ? formatCount(stopped.bad) : '–'}
          note={all.bad > 0 ? `of ${formatCount(all.bad)}` : 'none is marked bad'}
        />
        <Figure
          label="Good runs stopped"
          value={all.good > 0 ? formatCount(stopped.good) : '–'}
          note={all.good > 0 ? `of ${formatCount(all.good)}` : 'none is marked good'}
          className={clsx(stopped.good > 0 && 'text-red')}
        />
        <Figure label="Tokens saved" value={formatCount(savedTokens)} note={`of ${formatCount(tokens)}, ${basis}`} />
        <Figure
          label="Money saved"
          value={isMoneyUnknown ? 'unknown' : formatUsd(saved.usd)}
          note={moneyNote(saved, spent)}
        />
      </dl>
      {judging !== undefined && (
        <div className="absolute bottom-0 left-0 h-1 bg-blue" style={{ width: `${judging * 100}%` }} />
      )}
    </section>
  );
}
