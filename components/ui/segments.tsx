import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';

interface SegmentsProps<Value extends string> {
  label: string;
  value: Value;
  /** An icon stands in for its text in a narrow container. */
  choices: readonly (readonly [Value, string, LucideIcon?])[];
  onChange(value: NoInfer<Value>): void;
  className?: string;
}

/** A few views or modes, of which one is chosen. */
export function Segments<Value extends string>({ label, value, choices, onChange, className }: SegmentsProps<Value>) {
  return (
    <fieldset aria-label={label} className={clsx('flex min-w-0 gap-0.5', className)}>
      {choices.map(([choice, text, Icon]) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === value}
          title={Icon && text}
          onClick={() => onChange(choice)}
          className="h-8 rounded-lg px-3 whitespace-nowrap text-muted hover:text-ink aria-pressed:bg-ink/8 aria-pressed:font-semibold aria-pressed:text-ink"
        >
          {Icon && <Icon aria-hidden className="hidden size-3.5 crowded:block" />}
          <span className={Icon && 'crowded:sr-only'}>{text}</span>
        </button>
      ))}
    </fieldset>
  );
}
