import { InputError } from '../../core/errors';
import { valueAt } from '../../core/paths';
import { resolve } from '../edits/dotted-path';
import { applySettings, type Setting } from '../edits/settings';
import type { CheckedScenario } from '../scenario';
import type { ScenarioInput } from '../scenario-schema';
import { experimentShape, type Variant } from './schema';

/** The scenario that every variant starts from. */
export function baseOf(input: ScenarioInput): ScenarioInput {
  const { variants: _variants, cases: _cases, lesson: _lesson, ...rest } = input;
  const { repeats: _repeats, budgetUsd: _budgetUsd, approvals: _approvals, ...base } = rest;
  return base;
}

export const touches = (dotted: string, part: string): boolean => `${dotted}.`.startsWith(`${part}.`);

/** Throws an `InputError` for a path or a value that the scenario does not take. */
export function applyVariant(base: ScenarioInput, { set = {} }: Variant): CheckedScenario {
  const settings = Object.entries(set).map(([dotted, value]): Setting => {
    if (dotted === '' || Object.keys(experimentShape).some((key) => touches(dotted, key)))
      throw new InputError(`"${dotted}" is not something that a variant can change.`);
    if (value === null && valueAt(base, resolve(base, dotted)) === undefined)
      throw new InputError(`${dotted}: the scenario has nothing there to remove.`);
    return [dotted, value ?? undefined];
  });
  return applySettings(base, settings);
}
