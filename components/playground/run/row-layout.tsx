import clsx from 'clsx';
import type { ReactNode } from 'react';

/** The timeline's three columns: a mark, the content, and its figures, which go underneath where it is narrow. */
export function RowLayout({ mark, figures, children }: { mark?: ReactNode; figures?: ReactNode; children: ReactNode }) {
  return (
    <div className="grid grid-cols-[2rem_minmax(0,1fr)] items-start gap-x-2 @lg:grid-cols-[2rem_minmax(0,1fr)_9rem]">
      <div className="flex justify-center pt-1.5">{mark}</div>
      {children}
      {figures && (
        <div className="col-start-2 flex items-center justify-end gap-x-2 pt-1 text-xs text-muted tabular-nums @lg:col-start-3 @lg:flex-col @lg:items-end @lg:gap-y-1">
          {figures}
        </div>
      )}
    </div>
  );
}

export function StepMark({ alarmed, children }: { alarmed?: boolean; children: ReactNode }) {
  return (
    <span
      className={clsx(
        'grid h-6 min-w-6 shrink-0 place-items-center rounded-full border font-semibold tabular-nums',
        Number(children) >= 1000 ? 'px-0.5 text-[0.625rem] tracking-tighter' : 'px-1 text-xs',
        alarmed ? 'border-red bg-red text-panel' : 'bg-panel',
      )}
    >
      {children}
    </span>
  );
}
