import clsx from 'clsx';

/** Where a value lies along the stops, from 0 to 1. The stops are evenly spaced, whatever their values. */
function positionOf(value: number, stops: readonly number[]): number {
  const above = stops.findIndex((stop) => stop >= value);
  if (above === -1) return 1;
  const [low, high] = [stops[above - 1] ?? 0, stops[above] ?? value];
  return (above + (high === low ? 1 : (value - low) / (high - low))) / stops.length;
}

interface LimitSliderProps {
  label: string;
  stops: readonly number[];
  limit: number;
  used: number;
  alarmed: boolean;
  disabled?: boolean;
  format(value: number): string;
  onChange(limit: number): void;
}

/** A gauge of what the run has used, with a handle at the limit. */
export function LimitSlider({ label, stops, limit, used, alarmed, disabled, format, onChange }: LimitSliderProps) {
  // The handle's centre runs from half its width in to half its width from the end, and the gauge must match.
  const width = used > 0 ? `calc(0.5rem + (100% - 1rem) * ${positionOf(used, stops)})` : 0;
  return (
    <div className="relative flex h-6 items-center">
      <div className="h-1.5 w-full rounded-full bg-sunken">
        <div
          className={clsx('h-full rounded-full motion-safe:transition-[width]', alarmed ? 'bg-red' : 'bg-blue')}
          style={{ width }}
        />
      </div>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={format(limit)}
        disabled={disabled}
        min={0}
        max={stops.length}
        value={Math.round(positionOf(limit, stops) * stops.length)}
        onChange={(event) => onChange(stops[Math.max(event.target.valueAsNumber - 1, 0)] ?? limit)}
        className="limit-handle absolute inset-0 w-full disabled:cursor-not-allowed disabled:opacity-40"
      />
    </div>
  );
}
