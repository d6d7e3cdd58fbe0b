import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/field';
import { useAsync } from '@/components/ui/use-async';
import { BOUND_NOTE, describeTrim, formatNanos, reportSpending } from '@/lib/audit/spending-report';
import type { Spending } from '@/lib/audit/spending-sums';
import { plural } from '@/lib/core/format';
import { auditor, openRun, useAudit } from '@/lib/page/store/audit';
import { CostBars, CostColumns, CostlyResults, Key, PartKeys } from './cost-charts';
import { FallbackPrice } from './fallback-price';

const MOST_DAY_BARS = 8;

function Card({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-2 rounded-xl border bg-panel px-4 py-3">
      <h3 className="font-semibold">{title}</h3>
      {children}
    </section>
  );
}

export function Trims({ trims }: Pick<Spending, 'trims'>) {
  const saving = trims.filter(({ cost }) => cost > 0);
  if (saving.length === 0) return <p className="text-muted">Truncating or compacting would have saved nothing.</p>;
  return (
    <>
      <ul className="flex flex-col gap-1">
        {saving.map((trim) => (
          <li key={trim.guard + trim.limit} className="flex justify-between gap-3">
            {describeTrim(trim)}
            <span className="whitespace-nowrap tabular-nums">
              <span className="text-muted">saves at most</span>{' '}
              <span className="font-medium">{formatNanos(trim.cost)}</span>
            </span>
          </li>
        ))}
      </ul>
      <p className="text-xs text-muted">{BOUND_NOTE}</p>
    </>
  );
}

export function Money() {
  const runs = useAudit((state) => state.runs);
  const pricedAs = useAudit((state) => state.pricedAs);
  const { value: spending, error } = useAsync(() => auditor().spending(), [runs]);
  if (!spending) return error && <ErrorText>{error}</ErrorText>;
  const { cost, headline, causes, notes, parts, tables } = reportSpending(spending);
  const undated = spending.byDay.has('') ? tables.day[0] : undefined;
  return (
    <div className="flex flex-col gap-3">
      <section aria-label="Where the money went" className="rounded-xl border bg-panel px-4 py-4 sm:px-5">
        <h2 className="text-xl font-bold text-balance tracking-tight">
          {cost === 0 && spending.unpricedCalls > 0 ? 'What these runs cost is not known.' : headline}
        </h2>
        {cost > 0 && (
          <div className="mt-3 grid gap-x-10 gap-y-4 md:grid-cols-2">
            <figure className="flex flex-col gap-2">
              <CostBars rows={tables.tool} />
              <figcaption className="flex gap-4">
                <Key look="bg-violet">Sent again</Key>
                <Key look="bg-stone">Paid for the first time</Key>
              </figcaption>
            </figure>
            <div className="flex flex-col items-start gap-3">
              <ol className="flex list-decimal flex-col gap-2 pl-5 text-base text-pretty marker:font-semibold">
                {causes.map((cause) => (
                  <li key={cause} className="wrap-anywhere">
                    {cause}
                  </li>
                ))}
              </ol>
              <p className="text-xs text-muted">
                From {plural(spending.runs, 'run')}. Each call's input is shared among its messages by their size.{' '}
                {notes.join(' ')}
              </p>
              <Button look="primary" icon={ArrowRight} onClick={() => useAudit.setState({ view: 'runs' })}>
                Try limits on these runs
              </Button>
            </div>
          </div>
        )}
        {(spending.unpricedRuns > 0 || pricedAs) && <FallbackPrice unpriced={spending.unpricedRuns} />}
      </section>
      {cost > 0 && (
        <>
          <div className="grid gap-3 md:grid-cols-2">
            <Card title="Costliest results">
              <CostlyResults
                results={spending.results}
                onOpen={(result) => openRun(spending.runOfResult[spending.results.indexOf(result)], result.step)}
              />
              {spending.results.length === 0 && <p className="text-muted">No result was sent to a model.</p>}
            </Card>
            <Card title="With a shorter history">
              <Trims trims={spending.trims} />
            </Card>
          </div>
          <PartKeys parts={parts} />
          <div className="grid gap-3 lg:grid-cols-3">
            <Card title="By day (UTC)">
              {tables.day.length > MOST_DAY_BARS ? (
                <>
                  <CostColumns label="Cost on each day with any" columns={tables.day.slice(undated ? 1 : 0)} />
                  {undated && <p className="text-xs text-muted">And {undated.usd} with no date.</p>}
                </>
              ) : (
                <CostBars rows={tables.day} />
              )}
            </Card>
            <Card title="By model">
              <CostBars rows={tables.model} />
            </Card>
            <Card title="By project">
              <CostBars rows={tables.project} />
            </Card>
          </div>
        </>
      )}
    </div>
  );
}
