import clsx from 'clsx';
import { useProblem } from '@/components/forms/use-problem';
import { ErrorText } from '@/components/ui/field';
import { Switch } from '@/components/ui/inputs';
import { LockMark } from '@/components/ui/lock';
import { SideEffectSelect } from '@/components/ui/side-effect';
import { Badge } from '@/components/ui/tones';
import { ACTIONS } from '@/lib/core/firing';
import { sentence } from '@/lib/core/format';
import { valueAt } from '@/lib/core/paths';
import { SIDE_EFFECTS } from '@/lib/core/tool';
import type { Dial } from '@/lib/guards/guard';
import { BROWSER_DEADLINE_SECONDS } from '@/lib/models/browser/catalog';
import { edit, useLocked, useValue } from '@/lib/page/store/draft';
import { openDialog, useIsFirstLook } from '@/lib/page/store/page';
import { useRun } from '@/lib/page/store/run';
import type { GuardEntry } from '@/lib/page/worker/catalog';
import { defaultOption, switchGuard, useGuardSetting } from './guard-setting';
import { ACTION_LOOKS, formatterFor, unitOf } from './guard-words';
import { LimitInput } from './limit-input';
import { LimitSlider } from './limit-slider';

function describeUse(dial: Dial, used: number | undefined, limit: number): string {
  if (used === undefined || used > limit || (used === 0 && !dial.option)) return '';
  return `${formatterFor(dial)(used)} ${dial.label}`;
}

export function GuardRow({ guard }: { guard: GuardEntry }) {
  const { id, title, alias, dial, optIn, schema } = guard;
  const { on, setting } = useGuardSetting(guard);
  const used = useRun(({ summary, judgement }) => (judgement ?? summary)?.gauges[id]);
  const fired = useRun(({ summary, judgement }) => (judgement ?? summary)?.fired[id]);
  const problem = useProblem(['guards', id], true);

  const option = dial?.option ?? '';
  const limitProblem = useProblem(['guards', id, option]);
  const isSwitchLocked = useLocked(['guards', id], 'touches');
  const isLimitLocked = useLocked(['guards', id, option]);
  const written = valueAt(setting, [option]);
  const maxSteps = useValue(['guards', 'max-steps']);
  const hasLongDeadline = useValue(['model', 'provider']) === 'browser' && id === 'deadline';
  const limit = written ?? (hasLongDeadline ? BROWSER_DEADLINE_SECONDS : defaultOption(guard, option, maxSteps));
  const level = SIDE_EFFECTS.find((each) => each === limit);
  const ladder = [valueAt(setting, ['action']) ?? defaultOption(guard, 'action', maxSteps)].flat();
  // Such a guard only nudges at its limit, so its gauge can pass the limit while the run goes on.
  const nudgesFirst = !!dial?.stops && ladder[0] === 'nudge' && ladder.at(-1) === 'stop';
  const history = ACTIONS.filter((action) => fired?.firstSteps[action])
    .map((action) => `${ACTION_LOOKS[action].verb} at step ${fired?.firstSteps[action]}`)
    .join(', ');
  const isFirstLook = useIsFirstLook();
  const setLimit = (value: unknown) => edit(['guards', id, option], value);
  const open = () => openDialog({ is: 'guard', id });

  async function toggle(next: boolean): Promise<void> {
    await switchGuard(guard, next);
    // Its settings are a guess until somebody has looked at them.
    if (next && optIn && Object.keys(Object(schema.properties)).length > 1) open();
  }

  return (
    <li className="flex flex-col py-1.5">
      <div className="flex min-h-7 items-center gap-2">
        <Switch aria-label={title} disabled={isSwitchLocked} on={on} onChange={toggle} />
        <div className="flex min-w-0 grow flex-wrap items-center gap-x-1.5">
          <button
            type="button"
            aria-haspopup="dialog"
            onClick={open}
            className={clsx(
              'min-h-6 text-left font-medium decoration-edge underline-offset-2 hover:underline',
              !on && 'text-muted',
            )}
          >
            {title}
          </button>
          {isSwitchLocked && <LockMark />}
          {fired ? (
            <Badge tone={ACTION_LOOKS[fired.action].tone}>{ACTION_LOOKS[fired.action].verb}</Badge>
          ) : (
            alias && !isFirstLook && <code className="text-[0.6875rem] text-muted">{alias}</code>
          )}
        </div>
        {on && dial && (
          <span className="flex shrink-0 items-center gap-1.5 text-xs text-muted tabular-nums">
            {level ? dial.label : nudgesFirst ? 'nudge at' : describeUse(dial, used, Number(limit))}
            {level ? (
              <SideEffectSelect
                aria-label={`${title}: ${dial.label}`}
                value={level}
                disabled={isLimitLocked}
                onChange={setLimit}
              />
            ) : (
              option && (
                <LimitInput
                  aria-label={`${title} limit`}
                  isMoney={dial.unit === 'usd'}
                  unit={unitOf(guard, limit)}
                  disabled={isLimitLocked}
                  value={typeof limit === 'number' || typeof limit === 'string' ? limit : undefined}
                  onChange={setLimit}
                />
              )
            )}
          </span>
        )}
        {!on && <span className="text-xs text-muted">off</span>}
      </div>
      {on && dial?.stops && (
        <LimitSlider
          label={`${title} slider`}
          stops={dial.stops}
          disabled={isLimitLocked}
          limit={Number(limit ?? Infinity) || 0}
          used={used ?? 0}
          alarmed={fired?.action === 'stop'}
          format={formatterFor(dial)}
          onChange={setLimit}
        />
      )}
      {on && nudgesFirst && (
        <p className="text-xs text-muted">
          {history ? `${sentence(history)}.` : 'If the agent goes on, it is stopped.'}
        </p>
      )}
      {on && dial && !nudgesFirst && Number(used) > Number(limit) && (
        <p className="text-xs text-muted tabular-nums">This run reached {formatterFor(dial)(used ?? 0)}.</p>
      )}
      {problem && <ErrorText>{limitProblem ?? 'Its settings are not finished.'}</ErrorText>}
    </li>
  );
}
