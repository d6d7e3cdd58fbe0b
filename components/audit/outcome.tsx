import clsx from 'clsx';
import { addMoney, countByMark, type Mark, noMoney } from '@/lib/audit/totals';
import { formatCount, formatUsd, plural } from '@/lib/core/format';
import { useAudit } from '@/lib/page/store/audit';
import { FallbackPrice } from './fallback-price';

interface FigureProps {
  label: string;
  value: string;
  whole?: string;
  note?: string;
  className?: string;
}

function Figure({ label, value, whole, note, className }: FigureProps) {
  return (
    <div className="min-w-0">
      <dt className="text-xs text-muted">{label}</dt>
      <dd className="tabular-nums">
        <span className={clsx('text-xl font-bold tracking-tight', className)}>{value}</span>{' '}
        {whole && <span className="text-xs whitespace-nowrap text-muted">of {whole}</span>}
      </dd>
      {note && <dd className="text-xs text-muted">{note}</dd>}
    </div>
  );
}

function caught(mark: Mark, stopped: number, all: number) {
  return all > 0
    ? { value: formatCount(stopped), whole: formatCount(all) }
    : { value: '–', note: `none is marked ${mark}` };
}

/** What the limits come to, over all the runs. */
export function Outcome() {
  const { runs, stops, marks, judging, pricedAs } = useAudit();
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
          label="Money saved"
          value={isMoneyUnknown ? 'unknown' : formatUsd(saved.usd)}
          whole={isMoneyUnknown ? undefined : formatUsd(spent.usd)}
          note={!isMoneyUnknown && spent.unpriced > 0 ? 'of the runs with a price' : undefined}
        />
        <Figure label="Tokens saved" value={formatCount(savedTokens)} whole={formatCount(tokens)} note={basis} />
        <Figure label="Bad runs caught" {...caught('bad', stopped.bad, all.bad)} />
        <Figure
          label="Good runs stopped"
          {...caught('good', stopped.good, all.good)}
          className={clsx(stopped.good > 0 && 'text-red')}
        />
      </dl>
      {(spent.unpriced > 0 || pricedAs) && <FallbackPrice unpriced={spent.unpriced} />}
      {judging !== undefined && (
        <div className="absolute bottom-0 left-0 h-1 bg-blue" style={{ width: `${judging * 100}%` }} />
      )}
    </section>
  );
}
