import { Ban, Hand, Info, type LucideIcon, OctagonX, Scissors, TriangleAlert } from 'lucide-react';
import type { Tone } from '@/components/ui/tones';
import type { Action } from '@/lib/core/firing';
import { formatCount, formatUsd } from '@/lib/core/format';
import type { Dial } from '@/lib/guards/guard';
import { catalog } from '@/lib/store/page';

export const ACTION_LOOKS: Record<Action, { verb: string; tone: Tone; icon: LucideIcon }> = {
  note: { verb: 'noted', tone: 'blue', icon: Info },
  nudge: { verb: 'nudged', tone: 'amber', icon: TriangleAlert },
  rewrite: { verb: 'rewrote', tone: 'violet', icon: Scissors },
  ask: { verb: 'asked', tone: 'amber', icon: Hand },
  block: { verb: 'blocked', tone: 'red', icon: Ban },
  stop: { verb: 'stopped', tone: 'red', icon: OctagonX },
};

export function guardTitle(id: string): string {
  return catalog().guards.find((guard) => guard.id === id)?.title ?? id;
}

export function formatterFor({ unit }: Dial): (value: number) => string {
  if (unit === 'usd') return formatUsd;
  return (value) => `${formatCount(Math.round(value * 10) / 10)}${unit === 'seconds' ? ' s' : ''}`;
}
