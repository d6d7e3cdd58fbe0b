import { InputError } from '../core/errors';
import type { SupportRole } from '../core/events';
import type { Price, Rates } from '../core/money';
import { withValueAt } from '../core/paths';
import { isFree, sharesPrice } from '../cost/price-owner';
import { findPrice } from '../cost/prices';
import { browserModelOf } from '../scenario/real-parts';
import { type CheckedScenario, checkScenario } from '../scenario/scenario';
import { realModelOf, type Scenario } from '../scenario/schema';
import { noSupportModel, withSupportAsModel } from '../scenario/support';

/** The model whose price and tokenizer apply: the one at a host, or the one that a free model stands in for. */
export function pricedModelId(scenario: Scenario): string {
  return realModelOf(scenario)?.id ?? scenario.model.pricedAs;
}

export function listedPrice(scenario: Scenario): Promise<Price | undefined> {
  return findPrice(realModelOf(scenario) ?? { id: scenario.model.pricedAs });
}

/** Null when unknown, which is never taken for free. */
export async function resolvePrice(scenario: Scenario): Promise<Price | null> {
  const price = scenario.model.price ?? (await listedPrice(scenario)) ?? null;
  // What llama.cpp happens to have cached says nothing of what a host would have.
  return price && browserModelOf(scenario) ? { input: price.input, output: price.output } : price;
}

/**
 * For a change of model that gave no price: the old model's price is dropped, so that the new one's own applies.
 * Only where none is known do the old rates stand in for it, and "free" never does.
 */
export async function dropOldPrice(before: Scenario, after: CheckedScenario): Promise<CheckedScenario> {
  const { model } = after.scenario;
  if (!model.price || sharesPrice(before.model, model)) return after;
  if (!isFree(model.price) && !(await listedPrice(after.scenario))) return after;
  return checkScenario(withValueAt(after.input, ['model', 'price'], undefined));
}

export function requirePrice(scenario: Scenario, price: Price | null): void {
  if (price || ![scenario, ...scenario.agents].some(({ guards }) => guards.budget)) return;
  throw new InputError(
    `No price is known for "${pricedModelId(scenario)}", so the budget cannot be kept. Set model.price to its dollars ` +
      'per million tokens, such as { input: 2.5, output: 10 }, or to zeros if it is free.',
  );
}

/** A model in the page is free. Null when there is no support model, or its price is unknown. */
export async function resolveSupportPrice(scenario: Scenario): Promise<Price | null> {
  const support = withSupportAsModel(scenario);
  if (!support) return null;
  return browserModelOf(support) ? { input: 0, output: 0 } : resolvePrice(support);
}

/** Refuses a scenario that has no support model, with a known price, to play this role. */
export function requireSupport(scenario: Scenario, price: Price | null, role: SupportRole | undefined): void {
  if (price || !role) return;
  const support = withSupportAsModel(scenario);
  if (!support) throw noSupportModel(role);
  const key = scenario.supportModel ? 'supportModel' : 'model';
  throw new InputError(`No price is known for "${pricedModelId(support)}". Set ${key}.price, or zeros if it is free.`);
}

/** Whether any call could cost less under `claimed` than it really does. */
export function undercuts(claimed: Rates, listed: Price): boolean {
  return [listed, ...(listed.tiers ?? [])].some(
    (rates) =>
      claimed.output < rates.output ||
      (['input', 'cacheRead', 'cacheWrite'] as const).some(
        (kind) => (claimed[kind] ?? claimed.input) < (rates[kind] ?? rates.input),
      ),
  );
}
