import { InputError } from '../../core/errors';
import { formatUsd } from '../../core/format';
import type { RunState } from '../../engine/state';
import { realModelOf, type Scenario } from '../../formats/scenario-schema';
import { originOf } from '../../models/providers/hosts';
import type { LiveReview } from '../../runner/live-review';
import { whereKeyComesFrom } from '../keys';
import type { Source } from './source';

export function describeLive({ model, hosts, price, budgetUsd }: LiveReview): string {
  const rates = price && `${formatUsd(price.input)} in and ${formatUsd(price.output)} out, per million tokens`;
  return [
    `Real model  ${JSON.stringify(model)} at ${hosts.join(', ')}`,
    `Price       ${rates ?? 'unknown'}`,
    `Worst case  ${budgetUsd === null ? 'no limit: no budget stops this run' : `${formatUsd(budgetUsd)}, the budget`}`,
  ].join('\n');
}

export function requireConsent({ kind }: Source, review: LiveReview, live: boolean | undefined): void {
  if (kind === 'scenario' || live) return;
  throw new InputError(`This ${kind} calls a real model.\n${describeLive(review)}\nTo allow that, add --live.`);
}

/** What to do at the command line about a model call that failed for good. */
export function adviceAfterFailure(scenario: Scenario, state: RunState, logFile: string | undefined): string[] {
  const model = realModelOf(scenario);
  const failure = state.failures.at(-1);
  if (!model || !failure || state.ended?.status !== 'failed') return [];
  return [
    ...(failure.cause === 'bad-key' ? [whereKeyComesFrom(originOf(model))] : []),
    logFile ? `To go on from here: reins run --resume ${logFile} --live` : 'With --log FILE, a run can be resumed.',
    'To try the scenario with no real model, add: --set model.provider=mock',
  ];
}
