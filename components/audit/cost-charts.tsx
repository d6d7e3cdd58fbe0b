import clsx from 'clsx';
import type { ReactNode } from 'react';
import { type CostRow, describeResult, formatNanos, PARTS } from '@/lib/audit/spending-report';
import { type CostlyResult, type Parts, sumParts } from '@/lib/audit/spending-sums';

const PART_LOOKS = { fresh: 'bg-blue', cached: 'bg-sky', output: 'bg-gold', other: 'bg-stone' };

export function Key({ look, children }: { look: string; children: ReactNode }) {
  return (
    <span className="flex items-center gap-1.5 text-xs whitespace-nowrap text-muted">
      <span aria-hidden className={clsx('size-2.5 rounded-xs', look)} />
      {children}
    </span>
  );
}

export function PartKeys({ parts }: { parts: (CostRow & { part: keyof Parts })[] }) {
  return (
    <p className="flex flex-wrap gap-x-4 gap-y-1">
      {parts.map(({ part, name, usd }) => (
        <Key key={part} look={PART_LOOKS[part]}>
          {name} <span className="font-medium text-ink tabular-nums">{usd}</span>
        </Key>
      ))}
    </p>
  );
}

function Stack({ parts }: { parts: Parts }) {
  const whole = sumParts(parts) || 1;
  return PARTS.map((part) => (
    <span key={part} className={PART_LOOKS[part]} style={{ flexBasis: `${(100 * parts[part]) / whole}%` }} />
  ));
}

/** A bar for each row. One with no parts shows how much of it was sent again. */
export function CostBars({ rows }: { rows: CostRow[] }) {
  const most = Math.max(...rows.map(({ cost }) => cost), 1);
  return (
    <ul className="grid grid-cols-[fit-content(55%)_1fr_auto] gap-x-3 gap-y-1.5 tabular-nums">
      {rows.map(({ name, cost, usd, parts, resent = 0 }) => (
        <li key={name} className="col-span-3 grid grid-cols-subgrid items-center">
          <span className="wrap-anywhere">{name}</span>
          <span
            aria-hidden
            className="flex h-4 min-w-px overflow-hidden rounded-sm bg-stone"
            style={{ width: `${(100 * cost) / most}%` }}
          >
            {parts ? (
              <Stack parts={parts} />
            ) : (
              <span className="bg-violet" style={{ width: `${(100 * resent) / cost}%` }} />
            )}
          </span>
          <span className="text-right font-medium">{usd}</span>
        </li>
      ))}
    </ul>
  );
}

/** Amounts in order of time, with the first and the last named under them. */
export function CostColumns({ label, columns }: { label: string; columns: { name: string; parts?: Parts }[] }) {
  const shown = columns.flatMap(({ name, parts }) => (parts ? { name, parts, cost: sumParts(parts) } : []));
  const most = Math.max(...shown.map(({ cost }) => cost), 1);
  const describe = ({ name, cost }: (typeof shown)[number]) => `${name}: ${formatNanos(cost)}`;
  return (
    <div role="img" aria-label={`${label}. ${shown.map(describe).join('. ')}`} className="text-xs text-muted">
      <p className="border-b border-dashed">{formatNanos(most)}</p>
      <div className={clsx('flex h-24 items-end border-b', shown.length <= 90 && 'gap-px')}>
        {shown.map((column) => (
          <span
            key={column.name}
            title={describe(column)}
            className="flex flex-1 flex-col-reverse hover:opacity-75"
            style={{ height: `${(100 * column.cost) / most}%` }}
          >
            <Stack parts={column.parts} />
          </span>
        ))}
      </div>
      <p className="flex justify-between">
        <span>{shown[0]?.name}</span>
        <span>{shown.at(-1)?.name}</span>
      </p>
    </div>
  );
}

export function CostlyResults({ results, onOpen }: { results: CostlyResult[]; onOpen(result: CostlyResult): void }) {
  return (
    <ul>
      {results.map((result, index) => (
        <li key={index}>
          <button
            type="button"
            title={result.run}
            onClick={() => onOpen(result)}
            className="group flex min-h-6 w-full items-baseline justify-between gap-3 py-0.5 text-left"
          >
            <span className="text-blue wrap-anywhere group-hover:underline">{describeResult(result)}</span>
            <span className="font-medium tabular-nums">{formatNanos(result.cost)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
