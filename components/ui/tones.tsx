import clsx from 'clsx';
import type { ComponentProps } from 'react';

export const TONES = {
  grey: 'bg-sunken text-muted',
  blue: 'bg-blue-soft text-blue',
  green: 'bg-green-soft text-green',
  amber: 'bg-amber-soft text-amber',
  red: 'bg-red-soft text-red',
  violet: 'bg-violet-soft text-violet',
  pink: 'bg-pink-soft text-pink',
};

export type Tone = keyof typeof TONES;

export function Badge({ tone, className, ...rest }: ComponentProps<'span'> & { tone: Tone }) {
  return (
    <span
      className={clsx(
        'shrink-0 rounded-md px-1.5 py-0.5 text-xs font-medium whitespace-nowrap',
        TONES[tone],
        className,
      )}
      {...rest}
    />
  );
}

export function Callout({ tone, className, ...rest }: ComponentProps<'div'> & { tone: Tone }) {
  return <div className={clsx('rounded-lg px-3 py-2 wrap-anywhere', TONES[tone], className)} {...rest} />;
}
