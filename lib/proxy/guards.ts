import { withAuditDefaults } from '../audit/guards';
import type { Firing } from '../core/firing';
import { formatList } from '../core/format';
import { valueAt } from '../core/paths';
import type { Tool } from '../core/tool';
import type { ActiveGuard } from '../guards/monitor';
import { activeGuards, type GuardSettings, type GuardsInput, guardsSchema, settingProblems } from '../guards/registry';
import { approvalOfUnknown } from '../guards/rules/approval';
import type { LimitsFile } from '../scenario/guards-file';
import { validate } from '../scenario/validation/validate';

const DEFAULT_BUDGET_USD = 5;

/** They would have to change what the model is sent, or offer it a tool. */
const ONLY_NOTING = ['compact', 'truncate', 'task-board', 'plan-first'];
/** They need what no request carries. */
const BLIND = ['permission', 'write-conflict'];

const canAct = (id: string) => !ONLY_NOTING.includes(id) && !BLIND.includes(id);

/** As in an audit, and always with a budget: an audit's export writes each guard that it did not try as off. */
export function proxySettings(named: GuardsInput, budgetUsd?: number) {
  const { budget, ...others } = validate(guardsSchema, withAuditDefaults(named));
  const usd = budgetUsd ?? (budget ? budget.usd : DEFAULT_BUDGET_USD);
  return { ...others, budget: { ...budget, usd, action: 'stop' } } satisfies GuardSettings;
}

export function proxyGuards(settings: GuardSettings): ActiveGuard[] {
  return activeGuards(settings).map((each) =>
    each.guard.id === 'approval' ? { ...each, guard: approvalOfUnknown } : each,
  );
}

/**
 * What a firing comes to from here. The client would not keep a nudge or a rewrite in its history, and a blocked call
 * can be kept from it only by an error. The ladders stay as they are, so a run stops at the step where an audit says.
 */
export function fitFiring(firing: Firing): Firing {
  const { guard, action, rewrite: _rewrite, ...rest } = firing;
  const cannotAct = action === 'nudge' || (ONLY_NOTING.includes(guard) && action !== 'stop');
  if (cannotAct) return { ...rest, guard, action: 'note' };
  return action === 'block' ? { ...firing, action: 'stop' } : firing;
}

/** What is wrong with the settings for these tools. It is no error, as a later request may bring others. */
export function describeProblems(settings: GuardSettings, tools: readonly Tool[]): string[] {
  return settingProblems(settings, tools)
    .filter(({ path: [id] }) => canAct(String(id)))
    .map(({ path, message }) => `${path.join('.')}: ${message}`);
}

/** What the guards file does not do here, though its reader might expect it to, a sentence each. */
export function describeGaps({ guards: named, tools, pricedAs }: LimitsFile, guards: readonly ActiveGuard[]): string[] {
  const able = guards.filter(({ guard }) => canAct(guard.id));
  const taking = (action: string) =>
    able.filter(({ options }) => [options.action].flat().some((each) => each === action)).map(({ guard }) => guard.id);
  const among = (ids: string[]) => guards.map(({ guard }) => guard.id).filter((id) => ids.includes(id));
  const about = (ids: string[], what: string) => ids.length > 0 && `${formatList(ids)}: ${what}`;
  const budget = (option: string) => valueAt(named.budget, [option]);
  const risky = Object.keys(tools).filter((name) => tools[name] === 'modify' || tools[name] === 'destructive');
  return [
    about(among(ONLY_NOTING), 'only noted, as the proxy cannot change what the model is sent.'),
    about(taking('nudge'), 'a nudge is only noted, and a stop still stops the run.'),
    about(taking('block'), 'a block stops the run.'),
    about(among(BLIND), 'nothing to judge from here.'),
    named.approval === undefined &&
      about(risky, 'nobody is asked first. For that, add "approval: true" to the guards.'),
    (named.budget === false || (budget('action') ?? 'stop') !== 'stop') &&
      'budget: always on, and always stops, whatever the file says.',
    budget('tokens') !== undefined && 'budget: dollars count for all runs together, and tokens for each run alone.',
    pricedAs !== undefined && 'pricedAs: only for audits. A model with no price is refused until --price gives it one.',
  ].filter((gap) => gap !== false);
}
