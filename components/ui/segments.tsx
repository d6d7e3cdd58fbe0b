import clsx from 'clsx';

interface SegmentsProps<Value extends string> {
  label: string;
  value: Value;
  choices: readonly (readonly [Value, string])[];
  onChange(value: NoInfer<Value>): void;
  className?: string;
}

/** A few views or modes, of which one is chosen. */
export function Segments<Value extends string>({ label, value, choices, onChange, className }: SegmentsProps<Value>) {
  return (
    <fieldset aria-label={label} className={clsx('flex min-w-0 gap-0.5', className)}>
      {choices.map(([choice, text]) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === value}
          onClick={() => onChange(choice)}
          className="h-8 rounded-lg px-3 whitespace-nowrap text-muted hover:text-ink aria-pressed:bg-ink/8 aria-pressed:font-semibold aria-pressed:text-ink"
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}
