import { isSameJson, stringifyJson } from '../core/json';
import { isWithin } from '../core/paths';
import type { ScenarioInput } from '../scenario/schema';
import type { Trial } from './experiment';
import type { Plan } from './plan';

/** The scenario that an experiment ran, with the models of an edited copy: its own, and those that its variants set. */
export function withEditedModels(ran: ScenarioInput, edited: ScenarioInput): ScenarioInput {
  const settings = (set: object = {}, ofModel: boolean) =>
    Object.entries(set).filter(([path]) => isWithin(path, 'model') === ofModel);
  const variants = ran.variants?.map((variant) => {
    const now = edited.variants?.find(({ name }) => name === variant.name) ?? variant;
    const [before, after] = [settings(variant.set, true), settings(now.set, true)];
    if (isSameJson(before, after)) return variant;
    return { ...variant, set: Object.fromEntries([...after, ...settings(variant.set, false)]) };
  });
  return { ...ran, ...(edited.model && { model: edited.model }), ...(variants && { variants }) };
}

/** For each variant, all that decides how its model behaves. Its address and how it is costed do not. */
export function modelFingerprints({ variants }: Plan): string[] {
  return variants.map(({ scenario }) => {
    const { baseUrl: _baseUrl, price: _price, tokenizer: _tokenizer, ...model } = scenario.model;
    return stringifyJson(model);
  });
}

/** The variants that have results from another model than the plan's. To go on would mix two models in one score. */
export function mixedVariants(plan: Plan, modelsBefore: readonly string[], trials: readonly Trial[]): string[] {
  const models = modelFingerprints(plan);
  const scored = new Set(trials.flatMap(({ index, outcome }) => (outcome === 'error' ? [] : index % models.length)));
  return plan.variants.flatMap(({ name }, at) => (scored.has(at) && models[at] !== modelsBefore[at] ? name : []));
}
