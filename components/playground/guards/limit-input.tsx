import clsx from 'clsx';
import { NumberInput } from '@/components/ui/inputs';

interface LimitInputProps {
  'aria-label': string;
  value: number | string | undefined;
  isMoney?: boolean;
  disabled?: boolean;
  onChange(value: number | string): void;
}

export function LimitInput({ isMoney, onChange, ...rest }: LimitInputProps) {
  return (
    <span className="relative flex items-center text-sm font-semibold text-ink">
      {isMoney && <span className="pointer-events-none absolute left-2">$</span>}
      <NumberInput
        isMoney={isMoney}
        onChange={(value = '') => onChange(value)}
        className={clsx('h-7! field-sizing-content max-w-24 min-w-9! px-2!', isMoney ? 'pl-4!' : 'text-center')}
        {...rest}
      />
    </span>
  );
}
