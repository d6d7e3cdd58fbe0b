import clsx from 'clsx';

interface GaugeProps {
  title: string;
  /** The figures, in words. */
  text: string;
  /** Left out: there is no limit, and so no bar. */
  share?: number;
}

export function Gauge({ title, text, share }: GaugeProps) {
  return (
    <li className="flex flex-col gap-1">
      <p className="flex items-baseline justify-between gap-2">
        <span className="font-medium">{title}</span>
        <span className="text-xs text-muted tabular-nums">{text}</span>
      </p>
      {share !== undefined && (
        <div aria-hidden className="h-1.5 rounded-full bg-line">
          <div
            className={clsx('h-full rounded-full motion-safe:transition-[width]', share < 0.95 ? 'bg-blue' : 'bg-red')}
            style={{ width: `${Math.min(share, 1) * 100}%` }}
          />
        </div>
      )}
    </li>
  );
}
