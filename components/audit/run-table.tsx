import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { guardTitle } from '@/components/playground/guards/guard-words';
import type { AuditRow } from '@/lib/audit/audit';
import type { Mark, Stop } from '@/lib/audit/totals';
import { formatCount, formatUsd } from '@/lib/core/format';
import { openRun, useAudit } from '@/lib/page/store/audit';
import { MarkButtons } from './mark-buttons';

const ROW_PX = 48;

interface Line {
  index: number;
  run: AuditRow;
  stop?: Stop | null;
  mark?: Mark;
}

interface Column {
  title: string;
  /** Classes for the column's width, and for hiding it on a narrow screen. */
  look: string;
  rank(line: Line): number | string;
  cell(line: Line): ReactNode;
}

function Verdict({ run, stop, mark }: Line) {
  if (!stop && run.misread)
    return (
      <span title={run.misread} className="text-amber">
        Not understood
      </span>
    );
  if (!stop) return <span className="text-muted">Not stopped</span>;
  const steps = run.steps + (run.sharedSteps ?? 0);
  return (
    <div className="flex flex-col gap-1">
      <span className={clsx('truncate', mark === 'good' && 'font-medium text-red')}>
        {mark === 'good' && <span className="@max-lg:sr-only">False stop: </span>}
        <span className="@max-lg:sr-only">{guardTitle(stop.guard)}, </span>step {stop.step}
        {mark !== 'good' && <span className="text-muted"> of {steps}</span>}
      </span>
      <span aria-hidden className="h-1 rounded-full bg-line">
        <span
          className={clsx('block h-full max-w-full rounded-full', mark === 'good' ? 'bg-red' : 'bg-blue')}
          style={{ width: `${(100 * stop.step) / steps}%` }}
        />
      </span>
    </div>
  );
}

function counted(title: string, key: 'steps' | 'proposedCalls' | 'toolErrors' | 'repeats', look: string): Column {
  return { title, look: `text-right ${look}`, rank: ({ run }) => run[key], cell: ({ run }) => formatCount(run[key]) };
}

const COLUMNS: Column[] = [
  {
    title: 'Run',
    look: 'pl-3',
    rank: ({ run }) => `${run.task} ${run.id}`,
    cell: ({ run, index }) => (
      <button
        type="button"
        data-run={index}
        title={`${run.task}\n${run.id}, in ${run.file}`.trim()}
        onClick={() => openRun(index)}
        className="group block min-h-8 w-full text-left normal-nums *:block *:truncate"
      >
        <span className="font-medium text-blue group-hover:underline">{run.task || run.id}</span>{' '}
        <span className="text-xs text-muted">
          {run.isCutOff && <span className="font-medium text-amber">Cut off · </span>}
          {[run.date?.slice(0, 10), run.project, run.task && run.id].filter(Boolean).join(' · ')}
        </span>
      </button>
    ),
  },
  counted('Steps', 'steps', 'w-16 @max-lg:hidden'),
  counted('Calls', 'proposedCalls', 'w-16 @max-6xl:hidden'),
  counted('Errors', 'toolErrors', 'w-18 @max-5xl:hidden'),
  counted('Repeats', 'repeats', 'w-20 @max-5xl:hidden'),
  {
    title: 'Cost',
    look: 'w-24 text-right @max-lg:hidden',
    rank: ({ run }) => run.costUsd ?? -1,
    cell: ({ run }) => (run.costUsd === null ? <span className="text-muted">no price</span> : formatUsd(run.costUsd)),
  },
  {
    title: 'Stopped by',
    look: 'w-26 @lg:w-48 @lg:pl-5 @3xl:w-56',
    rank: ({ stop }) => (stop ? `${stop.guard} ${stop.step}` : ''),
    cell: Verdict,
  },
  {
    title: 'Tokens saved',
    look: 'w-28 text-right @max-2xl:hidden',
    rank: ({ stop }) => stop?.savedTokens ?? -1,
    cell: ({ stop }) => stop && formatCount(stop.savedTokens),
  },
  {
    title: 'Mark',
    look: 'w-19',
    // Good runs that are stopped come first: they are the ones to look at.
    rank: ({ mark, stop }) => (mark === 'good' ? (stop ? 3 : 2) : Number(mark === 'bad')),
    cell: ({ index, run }) => <MarkButtons index={index} id={run.id} />,
  },
];

const inWords = new Intl.Collator('en', { numeric: true }).compare;
const compare = (one: number | string, other: number | string) =>
  typeof one === 'number' ? one - Number(other) : inWords(one, String(other));

export function RunTable() {
  const { runs, stops, marks, opened } = useAudit();
  const [order, setOrder] = useState({ by: 'Tokens saved', sign: -1 });
  const scroller = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => {
    const column = COLUMNS.find(({ title }) => title === order.by);
    const ranked = runs
      .map((run, index) => ({ index, run, stop: stops[index], mark: marks[index] }))
      .map((line) => ({ ...line, rank: column?.rank(line) ?? 0 }));
    return ranked.sort(
      (one, other) => order.sign * compare(one.rank, other.rank) || (other.run.costUsd ?? 0) - (one.run.costUsd ?? 0),
    );
  }, [runs, stops, marks, order]);
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 10,
    useFlushSync: false,
  });
  const shown = list.getVirtualItems();

  // Closing a run gives the keyboard back to its row.
  useEffect(() => () => scroller.current?.querySelector<HTMLElement>(`[data-run="${opened}"]`)?.focus(), [opened]);

  function sortBy(by: string): void {
    setOrder({ by, sign: by === order.by ? -order.sign : by === 'Run' ? 1 : -1 });
    scroller.current?.scrollTo(0, 0);
  }

  const Arrow = order.sign > 0 ? ArrowUp : ArrowDown;
  return (
    <div
      ref={scroller}
      className="@container relative max-h-[50dvh] min-h-24 scroll-pt-10 overflow-y-auto rounded-xl border bg-panel lg:max-h-none"
    >
      <table aria-label="Runs" aria-rowcount={lines.length + 1} className="w-full table-fixed tabular-nums">
        <thead className="sticky top-0 z-1 bg-panel text-xs text-muted shadow-[0_1px_var(--color-line)]">
          <tr aria-rowindex={1}>
            {COLUMNS.map(({ title, look }) => (
              <th
                key={title}
                scope="col"
                aria-sort={title === order.by ? (order.sign > 0 ? 'ascending' : 'descending') : undefined}
                className={clsx('px-2', !look.includes('text-right') && 'text-left', look)}
              >
                <button
                  type="button"
                  onClick={() => sortBy(title)}
                  className={clsx(
                    'h-9 min-w-6 font-medium whitespace-nowrap hover:text-ink',
                    title === order.by && 'text-ink',
                  )}
                >
                  {title}
                  {title === order.by && <Arrow aria-hidden className="ml-0.5 inline size-3" />}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: shown[0]?.start ?? 0 }} />
          {shown.map(({ index: position }) => {
            const line = lines[position];
            return (
              line && (
                <tr
                  key={line.index}
                  aria-rowindex={position + 2}
                  style={{ height: ROW_PX }}
                  className="border-t hover:bg-canvas"
                >
                  {COLUMNS.map(({ title, look, cell }) => (
                    <td key={title} className={clsx('truncate px-2', look)}>
                      {cell(line)}
                    </td>
                  ))}
                </tr>
              )
            );
          })}
          <tr aria-hidden style={{ height: list.getTotalSize() - (shown.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
    </div>
  );
}
