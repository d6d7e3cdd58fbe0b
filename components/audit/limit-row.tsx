import clsx from 'clsx';
import { defaultOption } from '@/components/playground/guards/guard-setting';
import { formatterFor, unitOf } from '@/components/playground/guards/guard-words';
import { LimitInput } from '@/components/playground/guards/limit-input';
import { LimitSlider } from '@/components/playground/guards/limit-slider';
import { Switch } from '@/components/ui/inputs';
import { Badge } from '@/components/ui/tones';
import type { Limits } from '@/lib/audit/suggest';
import { formatCount, plural } from '@/lib/core/format';
import { valueAt } from '@/lib/core/paths';
import { setLimits, useAudit } from '@/lib/page/store/audit';
import type { GuardEntry } from '@/lib/page/worker/catalog';

export function valueOfOption(limits: Limits, guard: GuardEntry, option = ''): number | string | undefined {
  const maxSteps = limits['max-steps'];
  const standard = defaultOption(guard, option, !!maxSteps?.on && maxSteps.options);
  return limits[guard.id]?.options[option] ?? (typeof standard === 'number' ? standard : undefined);
}

export function LimitRow({ guard }: { guard: GuardEntry }) {
  const { id, title, dial, schema, catches } = guard;
  const { limits, stops, runs } = useAudit();
  const { on = false, options = {} } = limits[id] ?? {};
  const stopped = stops.filter((stop) => stop?.guard === id).length;
  const blind = dial?.unit ? runs.filter((run) => run[dial.unit === 'usd' ? 'costUsd' : 'ms'] === null).length : 0;
  const isMoney = dial?.unit === 'usd';
  const nameOf = (option: string) => String(valueAt(schema, ['properties', option, 'title']));
  // Every number that can stop a run is in view, not only the slider's.
  const others = Object.keys(Object(schema.properties)).filter(
    (option) => option !== dial?.option && valueOfOption(limits, guard, option) !== undefined,
  );

  const change = (limit: Partial<Limits[string]>) =>
    setLimits({ ...limits, [id]: { on, options, ...limit } }, dial?.stops ? id : undefined);
  const input = (option: string, label: string, unit?: string) => (
    <LimitInput
      isMoney={isMoney && option === dial.option}
      aria-label={label}
      unit={unit}
      value={valueOfOption(limits, guard, option)}
      onChange={(value) => change({ options: { ...options, [option]: value } })}
    />
  );

  return (
    <li className="flex flex-col py-1.5">
      <div className="flex min-h-7 items-center gap-2">
        <Switch aria-label={title} on={on} onChange={(next) => change({ on: next })} />
        <span title={catches} className={clsx('font-medium', !on && 'text-muted')}>
          {title}
        </span>
        {on && stopped > 0 && <Badge tone="blue">stops {formatCount(stopped)}</Badge>}
        <span className="ml-auto flex items-center gap-1.5 text-xs text-muted">
          {!on && 'off'}
          {on &&
            dial?.option &&
            input(dial.option, `${title} limit`, unitOf(guard, valueOfOption(limits, guard, dial.option)))}
        </span>
      </div>
      {on && dial?.stops && (
        <LimitSlider
          label={`${title} slider`}
          stops={dial.stops}
          limit={Number(valueOfOption(limits, guard, dial.option) ?? Infinity) || 0}
          used={0}
          alarmed={false}
          format={formatterFor(dial)}
          onChange={(value) => change({ options: { ...options, [dial.option ?? '']: value } })}
        />
      )}
      {on &&
        others.map((option) => (
          <p key={option} className="flex items-center justify-end gap-1.5 text-xs text-muted">
            {nameOf(option).toLowerCase()} {input(option, `${title}: ${nameOf(option)}`)}
          </p>
        ))}
      {on && blind > 0 && (
        <p className="text-xs text-muted">
          It cannot judge {plural(blind, 'run')} with no {isMoney ? 'known price' : 'times'}.
        </p>
      )}
    </li>
  );
}
