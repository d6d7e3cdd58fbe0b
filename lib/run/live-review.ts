import type { Price } from '../core/money';
import { withValueAt } from '../core/paths';
import { originOf } from '../models/providers/hosts';
import { isFreeToRun, type RealTool, realToolsOf } from '../scenario/real-parts';
import { type CheckedScenario, checkScenario } from '../scenario/scenario';
import { realModelOf, type Scenario } from '../scenario/schema';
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
}

/** Undefined when the scenario reaches nothing outside the page. */
export async function reviewLive(scenario: Scenario): Promise<LiveReview | undefined> {
  if (isFreeToRun(scenario)) return undefined;
  const model = realModelOf(scenario);
  const { budget } = scenario.guards;
  const holds = budget && ['stop', 'ask'].includes([budget.action].flat()[0] ?? '');
  return {
    hosts: model ? [originOf(model)] : [],
    model: model?.id,
    tools: realToolsOf(scenario),
    budgetUsd: holds ? budget.usd : null,
    price: await resolvePrice(scenario),
  };
}

/** Drops a stranger's price if it is under the listed one. A link could otherwise pass off a costly model as free. */
export async function distrustPrice(checked: CheckedScenario): Promise<CheckedScenario> {
  const claimed = realModelOf(checked.scenario)?.price;
  const listed = claimed && (await listedPrice(checked.scenario));
  if (!listed || !undercuts(claimed, listed)) return checked;
  return checkScenario(withValueAt(checked.input, ['model', 'price'], undefined));
}
