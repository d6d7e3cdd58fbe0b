import clsx from 'clsx';
import { SIDE_EFFECTS, type SideEffect } from '@/lib/core/tool';
import { Select } from './inputs';
import { Badge, TONES, type Tone } from './tones';

const TONE_OF: Record<SideEffect, Tone> = {
  'read-only': 'blue',
  create: 'green',
  modify: 'violet',
  destructive: 'pink',
};

export function SideEffectBadge({ level }: { level: SideEffect }) {
  return <Badge tone={TONE_OF[level]}>{level}</Badge>;
}

interface SideEffectSelectProps {
  'aria-label': string;
  value: SideEffect;
  disabled?: boolean;
  onChange(level: string): void;
}

export function SideEffectSelect(props: SideEffectSelectProps) {
  const tone = TONES[TONE_OF[props.value] ?? 'grey'];
  return (
    <Select
      choices={SIDE_EFFECTS}
      className={clsx('shrink-0 rounded-md', tone)}
      look="field-sizing-content h-6 rounded-md pl-2 text-xs font-medium"
      {...props}
    />
  );
}
