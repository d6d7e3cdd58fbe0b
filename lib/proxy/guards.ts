import { withAuditDefaults } from '../audit/guards';
import type { Firing } from '../core/firing';
import { formatList } from '../core/format';
import { valueAt } from '../core/paths';
import type { ActiveGuard } from '../guards/monitor';
import { activeGuards, type GuardSettings, type GuardsInput, guardsSchema } from '../guards/registry';
import { approvalOfUnknown } from '../guards/rules/approval';
import { validate } from '../scenario/validation/validate';

export const DEFAULT_BUDGET_USD = 5;

/** They would have to change what the model is sent, or offer it a tool. */
const ONLY_NOTING = ['compact', 'truncate', 'task-board', 'plan-first'];
/** They need what no request carries. */
const BLIND = ['permission', 'write-conflict'];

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

/** What the guards that are on do differently here, a sentence each. */
export function describeGaps(named: GuardsInput, guards: readonly ActiveGuard[]): string[] {
  const able = guards.filter(({ guard }) => ![...ONLY_NOTING, ...BLIND].includes(guard.id));
  const taking = (action: string) =>
    able.filter(({ options }) => [options.action].flat().some((each) => each === action)).map(({ guard }) => guard.id);
  const among = (ids: string[]) => guards.map(({ guard }) => guard.id).filter((id) => ids.includes(id));
  const isBudgetChanged = named.budget === false || (valueAt(named.budget, ['action']) ?? 'stop') !== 'stop';
  const gaps: [string, string[]][] = [
    ['Only a note, as the proxy cannot change what the model is sent', among(ONLY_NOTING)],
    ['A nudge is only a note', taking('nudge')],
    ['A block stops the run', taking('block')],
    ['Nothing to judge from here', among(BLIND)],
    ['Always on, and always stops, whatever the file says', isBudgetChanged ? ['budget'] : []],
  ];
  return gaps.flatMap(([what, ids]) => (ids.length > 0 ? `${what}: ${formatList(ids)}.` : []));
}
