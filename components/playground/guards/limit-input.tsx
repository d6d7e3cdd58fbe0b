import { NumberInput } from '@/components/ui/inputs';

interface LimitInputProps {
  'aria-label': string;
  value: number | string | undefined;
  isMoney?: boolean;
  /** What the number counts, shown after it. */
  unit?: string;
  disabled?: boolean;
  onChange(value: number | string): void;
}

export function LimitInput({ isMoney, unit, onChange, ...rest }: LimitInputProps) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: NumberInput is an input
    <label className="flex h-7 cursor-text items-center rounded-lg border border-edge/55 bg-panel px-2 text-sm font-semibold text-ink outline-offset-1 outline-blue has-focus-visible:outline-2 has-disabled:border-line has-disabled:bg-canvas">
      {isMoney && '$'}
      <NumberInput
        isMoney={isMoney}
        onChange={(value = '') => onChange(typeof value === 'bigint' ? Number(value) : value)}
        placeholder={rest.value === undefined ? 'any' : undefined}
        className="h-6! field-sizing-content max-w-20 min-w-4! rounded-none! border-0! bg-transparent! px-0! text-center outline-none"
        {...rest}
      />
      {unit && <span className="pl-1 text-xs font-normal text-muted">{unit}</span>}
    </label>
  );
}
