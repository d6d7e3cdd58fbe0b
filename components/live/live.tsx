import { useEffect, useState } from 'react';
import { formatterFor, guardTitle } from '@/components/playground/guards/guard-words';
import { TextButton } from '@/components/ui/button';
import { Callout } from '@/components/ui/tones';
import { formatCount, formatUsd } from '@/lib/core/format';
import { toUsd } from '@/lib/core/money';
import { catalog } from '@/lib/page/store/page';
import type { LiveGauge, LiveUpdate } from '@/lib/proxy/live-view';
import { useProxy } from './connection';
import { Gauge } from './gauge';
import { OpenRun } from './open-run';
import { RunList } from './run-list';

function MoneyGauge({ title, used, limit }: { title: string; used: number; limit: number }) {
  return <Gauge title={title} text={`${formatUsd(used)} of ${formatUsd(limit)}`} share={limit ? used / limit : 1} />;
}

function GuardGauge({ guard, used, limit }: LiveGauge) {
  const { dial = { label: '' } } = catalog().guards.find(({ id }) => id === guard) ?? {};
  const format = formatterFor(dial);
  const noLimit = dial.option ? ' so far' : ` ${dial.label}`;
  const words = limit === undefined ? noLimit : `${used > limit ? ', past' : ' of'} ${format(limit)}`;
  return <Gauge title={guardTitle(guard)} text={`${format(used)}${words}`} share={limit && used / limit} />;
}

function Limits({ update: { ledger, budgetUsd, day, open, gaps } }: { update: LiveUpdate }) {
  return (
    <aside
      aria-label="Cost and guards"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and must take the keyboard
      tabIndex={0}
      className="flex flex-col gap-3 border-t bg-panel p-4 lg:overflow-y-auto lg:border-t-0 lg:border-l"
    >
      <div>
        <p className="text-2xl font-bold tracking-tight tabular-nums">{formatUsd(toUsd(ledger.cost))}</p>
        <p className="text-xs text-muted tabular-nums">
          All runs: {formatCount(ledger.input)} tokens sent, {formatCount(ledger.output)} received
        </p>
        {ledger.held > 0 && (
          <p className="text-xs text-amber">+ {formatUsd(toUsd(ledger.held))} held for calls that got no bill</p>
        )}
      </div>
      <ul className="flex flex-col gap-3">
        <MoneyGauge title="Budget" used={toUsd(ledger.cost + ledger.held)} limit={budgetUsd} />
        {day && <MoneyGauge title="Today" used={day.usedUsd} limit={day.capUsd} />}
      </ul>
      {open && <h2 className="mt-2 border-t pt-4 font-semibold">Guards of run {open.number}</h2>}
      <ul className="flex flex-col gap-3 empty:hidden">
        {open?.gauges.map((gauge) => (
          <GuardGauge key={gauge.guard} {...gauge} />
        ))}
      </ul>
      <div className="mt-auto flex flex-col gap-1 pt-2 text-xs text-muted">
        {gaps.map((gap) => (
          <p key={gap}>{gap}</p>
        ))}
      </div>
    </aside>
  );
}

function Message({ title, children }: { title: string; children: string }) {
  return (
    <div className="m-auto max-w-md p-6 lg:col-span-2">
      <h2 className="text-lg font-semibold">{title}</h2>
      <p className="text-muted">{children}</p>
    </div>
  );
}

/** The page of `reins proxy`: the agent's runs as they happen. */
export default function Live() {
  const [chosen, choose] = useState<number>();
  const { update, rows, isLost } = useProxy(chosen);
  const { runs = [], open } = update ?? {};
  const run = runs.find(({ number }) => number === open?.number);
  const asking = isLost ? undefined : runs.findLast(({ status }) => status === 'person');
  const isAsking = !!asking;
  useEffect(() => {
    document.title = isAsking ? 'Your agent needs you · Reins' : 'Live · Reins';
  }, [isAsking]);

  return (
    <main className="flex min-h-0 grow flex-col overflow-y-auto">
      {isLost && update && (
        <Callout role="status" tone="grey" className="rounded-none">
          The proxy has ended. This is the last that it showed. Runs that it kept with <code>--log</code> open in Audit.
        </Callout>
      )}
      {asking && run?.status !== 'person' && (
        <Callout role="status" tone="amber" className="rounded-none">
          Run {asking.number} is waiting for you. <TextButton onClick={() => choose(undefined)}>Show it</TextButton>
        </Callout>
      )}
      {isLost && !update && (
        <Message title="No proxy answers here">Start reins proxy, and open the whole address that it prints.</Message>
      )}
      {update && (
        <div className="grow lg:grid lg:min-h-0 lg:grid-cols-[15rem_minmax(0,1fr)_18rem] lg:grid-rows-1">
          {run && open ? (
            <>
              <RunList runs={runs} shown={run.number} isLost={isLost} onChoose={choose} />
              <OpenRun key={run.number} run={run} open={open} rows={rows} isLost={isLost} />
            </>
          ) : (
            <Message title="Waiting for your agent">Its runs appear here as soon as it calls a model.</Message>
          )}
          <Limits update={update} />
        </div>
      )}
    </main>
  );
}
