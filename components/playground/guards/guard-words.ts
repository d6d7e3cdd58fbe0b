import { Ban, Hand, Info, type LucideIcon, OctagonX, Scissors, TriangleAlert } from 'lucide-react';
import type { Tone } from '@/components/ui/tones';
import type { Action } from '@/lib/core/firing';
import { formatCount, formatUsd } from '@/lib/core/format';
import { valueAt } from '@/lib/core/paths';
import type { Dial } from '@/lib/guards/guard';
import { catalog } from '@/lib/page/store/page';
import type { GuardEntry } from '@/lib/page/worker/catalog';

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

/** What a limit counts, from its option's title, unless the guard's own title says so. */
export function unitOf({ title, dial, schema }: GuardEntry, limit: unknown): string | undefined {
  const optionTitle = String(valueAt(schema, ['properties', dial?.option ?? '', 'title']));
  const unit = /\w+s\b/.exec(optionTitle.toLowerCase())?.[0];
  if (!unit || dial?.unit === 'usd' || title.includes(unit)) return undefined;
  return limit === 1 ? unit.replace(/ies$/, 'ys').slice(0, -1) : unit;
}

export function formatterFor({ unit }: Dial): (value: number) => string {
  if (unit === 'usd') return formatUsd;
  return (value) => `${formatCount(Math.round(value * 10) / 10)}${unit === 'seconds' ? ' s' : ''}`;
}
