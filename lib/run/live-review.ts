import type { Price } from '../core/money';
import { withValueAt } from '../core/paths';
import { originOf } from '../models/providers/hosts';
import { isFreeToRun, type RealTool, realToolsOf } from '../scenario/real-parts';
import { type CheckedScenario, checkScenario } from '../scenario/scenario';
import { realModelOf, type Scenario } from '../scenario/schema';
import { withSupportAsModel } from '../scenario/support';
import { listedPrice, resolvePrice, undercuts } from './pricing';

/** What a person confirms before somebody else's scenario may reach outside the page. */
export interface LiveReview {
  /** Where the model is. Empty for the mock. */
  hosts: string[];
  /** Left out for the mock. */
  model?: string;
  tools: RealTool[];
  /** Null when nothing caps the spend. */
  budgetUsd: number | null;
  price: Price | null;
  /** A `supportModel` at a host. */
  support?: { model: string; host: string; price: Price | null };
}

function hostedSupport(scenario: Scenario): Scenario | undefined {
  const support = scenario.supportModel && withSupportAsModel(scenario);
  return support && realModelOf(support) && support;
}

/** Undefined when the scenario reaches nothing outside the page. */
export async function reviewLive(scenario: Scenario): Promise<LiveReview | undefined> {
  if (isFreeToRun(scenario)) return undefined;
  const model = realModelOf(scenario);
  const support = hostedSupport(scenario);
  const supportModel = support && realModelOf(support);
  const { budget } = scenario.guards;
  const holds = budget && ['stop', 'ask'].includes([budget.action].flat()[0] ?? '');
  return {
    hosts: model ? [originOf(model)] : [],
    model: model?.id,
    tools: realToolsOf(scenario),
    budgetUsd: holds ? budget.usd : null,
    price: await resolvePrice(scenario),
    ...(supportModel && {
      support: { model: supportModel.id, host: originOf(supportModel), price: await resolvePrice(support) },
    }),
  };
}

async function claimsLowPrice(scenario: Scenario | undefined): Promise<boolean> {
  const claimed = scenario && realModelOf(scenario)?.price;
  const listed = claimed && (await listedPrice(scenario));
  return !!listed && undercuts(claimed, listed);
}

export const MODEL_KEYS: readonly ('model' | 'supportModel')[] = ['model', 'supportModel'];

/** Drops a stranger's price if it is under the listed one. A link could otherwise pass off a costly model as free. */
export async function distrustPrice(checked: CheckedScenario, keys = MODEL_KEYS): Promise<CheckedScenario> {
  let { input } = checked;
  for (const key of keys) {
    const version = key === 'model' ? checked.scenario : hostedSupport(checked.scenario);
    if (await claimsLowPrice(version)) input = withValueAt(input, [key, 'price'], undefined);
  }
  return input === checked.input ? checked : checkScenario(input);
}
