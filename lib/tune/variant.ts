import { InputError } from '../core/errors';
import { isSameJson } from '../core/json';
import { isWithin, valueAt, withValueAt } from '../core/paths';
import { distrustPrice } from '../run/live-review';
import { dropOldPrice } from '../run/pricing';
import { resolvePath } from '../scenario/edits/dotted-path';
import { applySettings, type Setting } from '../scenario/edits/settings';
import { experimentShape, type Variant } from '../scenario/experiment-schema';
import { type CheckedScenario, checkScenario } from '../scenario/scenario';
import type { ScenarioInput } from '../scenario/schema';

/** The scenario that every variant starts from. */
export function withoutExperiment(input: ScenarioInput): ScenarioInput {
  const { variants: _variants, cases: _cases, lesson: _lesson, ...rest } = input;
  const { repeats: _repeats, budgetUsd: _budgetUsd, approvals: _approvals, propose: _propose, ...base } = rest;
  return base;
}

/** Throws an `InputError` for a path or a value that the scenario does not take. */
function applyVariant(base: ScenarioInput, { set = {} }: Variant): CheckedScenario {
  const settings = Object.entries(set).map(([dotted, value]): Setting => {
    if (dotted === '' || ['supportModel', ...Object.keys(experimentShape)].some((key) => isWithin(dotted, key)))
      throw new InputError(`"${dotted}" is not something that a variant can change.`);
    if (value === null && valueAt(base, resolvePath(base, dotted)) === undefined)
      throw new InputError(`${dotted}: the scenario has nothing there to remove.`);
    return [dotted, value ?? undefined];
  });
  return applySettings(base, settings);
}

/**
 * The scenario's price was given for its own model and host, so a variant that names others does not simply inherit
 * it.
 */
export async function applyPricedVariant(base: CheckedScenario, variant: Variant): Promise<CheckedScenario> {
  const sets = (part: string) => Object.keys(variant.set ?? {}).some((dotted) => isWithin(dotted, part));
  const applied = applyVariant(base.input, variant);
  if (sets('model.price') || variant.set?.model !== undefined) return applied;
  const repriced = await dropOldPrice(base.scenario, applied);
  return sets('model.baseUrl') ? distrustPrice(repriced, ['model']) : repriced;
}

/**
 * The scenario with a variant applied for good. The baseline is then the scenario as it is, so that no `set` of its own
 * hides the winner. A baseline that had one stays on as an ordinary variant.
 */
export async function adoptVariant(input: ScenarioInput, index: number): Promise<ScenarioInput> {
  const { variants = [] } = input;
  const winner = variants[index];
  if (!winner) return input;
  const isApplied = ([dotted, value]: [string, unknown]) => isSameJson(winner.set?.[dotted], value);
  const others = variants.toSpliced(index, 1).map(({ name, set = {} }) => {
    const changes = Object.entries(set).filter((change) => !isApplied(change));
    return changes.length > 0 ? { name, set: Object.fromEntries(changes) } : { name };
  });
  const baseline = others.find(({ set }) => !set) ?? { name: winner.name };
  const applied = await applyPricedVariant(checkScenario(input), winner);
  return { ...applied.input, variants: [baseline, ...others.filter((other) => other !== baseline)] };
}

function withoutPrice(variant: Variant): Variant {
  const kept = Object.entries(variant.set ?? {}).filter(([dotted]) => !isWithin(dotted, 'model.price'));
  const set = Object.fromEntries(kept);
  return { ...variant, set: set.model ? withValueAt(set, ['model', 'price'], undefined) : set };
}

async function distrustVariant(base: ScenarioInput, variant: Variant): Promise<Variant> {
  try {
    const applied = applyVariant(base, variant);
    return (await distrustPrice(applied, ['model'])) === applied ? variant : withoutPrice(variant);
  } catch (error) {
    // An invalid variant loses its price too, since it could be mended later without this check.
    if (error instanceof InputError) return withoutPrice(variant);
    throw error;
  }
}

/** Drops any price in a stranger's variants that is under the listed one. An inherited price is checked in the plan. */
export async function distrustVariantPrices(checked: CheckedScenario): Promise<CheckedScenario> {
  const { variants = [] } = checked.scenario;
  const judged = await Promise.all(
    variants.map((variant) => distrustVariant(withoutExperiment(checked.input), variant)),
  );
  if (judged.every((variant, index) => variant === variants[index])) return checked;
  return checkScenario({ ...checked.input, variants: judged });
}
