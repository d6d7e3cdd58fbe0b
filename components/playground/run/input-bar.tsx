import clsx from 'clsx';
import { estimatedTokens, type InputSize } from '@/lib/core/events';
import { formatCount } from '@/lib/core/format';

const PARTS = [
  ['prompt', 'prompt', 'bg-blue'],
  ['tools', 'tools', 'bg-sky'],
  ['history', 'resent history', 'bg-stone'],
] as const;

/** A call's input by where it comes from, drawn against the largest input of the run. */
export function InputBar({
  size,
  largest = estimatedTokens(size),
  className,
}: {
  size: InputSize;
  largest?: number;
  className: string;
}) {
  const label = PARTS.map(([part, name]) => `${name} ${formatCount(size[part])}`).join(', ');
  return (
    <span role="img" aria-label={`Input tokens: ${label}`} title={label} className={clsx('flex gap-px', className)}>
      {PARTS.map(
        ([part, , colour]) =>
          size[part] > 0 && (
            <span
              key={part}
              className={clsx('rounded-[1px]', colour)}
              style={{ width: `${(size[part] / largest) * 100}%` }}
            />
          ),
      )}
    </span>
  );
}

export function InputLegend({ size }: { size: InputSize }) {
  return (
    <ul className="flex flex-wrap gap-x-2.5 text-xs text-muted">
      {PARTS.map(([part, name, colour]) => (
        <li key={part} className="flex items-center gap-1">
          <span className={clsx('size-2 rounded-[1px]', colour)} />
          {name} <span className="tabular-nums">{formatCount(size[part])}</span>
        </li>
      ))}
    </ul>
  );
}
