import clsx from 'clsx';
import { formatCount, formatUsd } from '@/lib/core/format';
import type { Mark, MarkedRun } from '@/lib/lessons/mark';

const MEASURES: [title: string, read: (run: MarkedRun) => number | null, format: (value: number) => string][] = [
  ['Steps', ({ steps }) => steps, formatCount],
  ['Cost', ({ costUsd }) => costUsd, formatUsd],
  ['Side effects', ({ effects }) => effects.length, formatCount],
];

export function BeforeAfter({ mark: { before, after } }: { mark: Mark }) {
  const sides = [
    { name: 'Before', run: before, fill: 'bg-red', text: 'text-red' },
    { name: 'After', run: after, fill: 'bg-green', text: 'text-green' },
  ];
  return (
    <div className="grid gap-2 sm:grid-cols-2">
      {sides.map(({ name, run, fill, text }) => (
        <section key={name} aria-label={name} className="flex flex-col gap-2 rounded-xl bg-canvas p-3">
          <h3 className={clsx('text-xs font-semibold uppercase', text)}>{name}</h3>
          <p className="grow font-semibold wrap-anywhere">{run.headline}</p>
          {MEASURES.map(([title, read, format]) => {
            const value = read(run);
            const most = Math.max(read(before) ?? 0, read(after) ?? 0) || 1;
            return (
              <p key={title} className="grid grid-cols-[5rem_1fr_3.75rem] items-center gap-2">
                <span className="text-xs text-muted">{title}</span>
                <span className="h-3 rounded-sm bg-ink/6">
                  <span
                    className={clsx('block h-full rounded-sm', fill)}
                    style={{ width: `${(100 * (value ?? 0)) / most}%` }}
                  />
                </span>
                <span className="text-right font-semibold tabular-nums">
                  {value === null ? 'unknown' : format(value)}
                </span>
              </p>
            );
          })}
        </section>
      ))}
    </div>
  );
}
