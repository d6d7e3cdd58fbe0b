import { InputError } from '../core/errors';
import { withValueAt } from '../core/paths';
import { distrustPrice } from '../run/live-review';
import type { Variant } from '../scenario/experiment-schema';
import { type CheckedScenario, checkScenario } from '../scenario/scenario';
import type { ScenarioInput } from '../scenario/schema';
import { applyVariant, baseOf, touches } from './variant';

function withoutPrice(variant: Variant): Variant {
  const kept = Object.entries(variant.set ?? {}).filter(([dotted]) => !touches(dotted, 'model.price'));
  const set = Object.fromEntries(kept);
  return { ...variant, set: set.model ? withValueAt(set, ['model', 'price'], undefined) : set };
}

async function distrustVariant(base: ScenarioInput, variant: Variant): Promise<Variant> {
  try {
    const applied = applyVariant(base, variant);
    return (await distrustPrice(applied)) === applied ? variant : withoutPrice(variant);
  } catch (error) {
    // An invalid variant loses its price too, since it could be mended later without this check.
    if (error instanceof InputError) return withoutPrice(variant);
    throw error;
  }
}

/** Drops any price in a stranger's variants that is under the listed one. An inherited price is checked in the plan. */
export async function distrustVariantPrices(checked: CheckedScenario): Promise<CheckedScenario> {
  const { variants = [] } = checked.scenario;
  const judged = await Promise.all(variants.map((variant) => distrustVariant(baseOf(checked.input), variant)));
  if (judged.every((variant, index) => variant === variants[index])) return checked;
  return checkScenario({ ...checked.input, variants: judged });
}
