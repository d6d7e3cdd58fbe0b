import { valueAt, withValueAt } from '../../core/paths';
import { GUARDS } from '../../guards/registry';
import { protectIfNowReal } from '../protection';
import { type CheckedScenario, checkScenario } from '../scenario';
import type { ScenarioInput } from '../schema';
import { nameOf, resolve } from './dotted-path';

/** A dotted path, such as `guards.max-steps.limit` or `tools.get_order.description`, and its new value. */
export type Setting = readonly [path: string, value: unknown];

export function withSetting(input: ScenarioInput, [dotted, value]: Setting): ScenarioInput {
  const tools = Array.isArray(input.tools) ? input.tools : [];
  // A new tool has to give its name twice, so that a mistyped path cannot attach one.
  const attaches = dotted === `tools.${nameOf(value)}` && !tools.map(nameOf).includes(nameOf(value));
  const path = attaches ? ['tools', tools.length] : resolve(input, dotted);
  const tool = path[0] === 'tools' && path.length > 2 ? valueAt(input, path.slice(0, 2)) : undefined;
  const spelledOut = typeof tool === 'string' ? withValueAt(input, path.slice(0, 2), { name: tool }) : input;
  return withValueAt(spelledOut, path, value);
}

export function applySettings(input: ScenarioInput, settings: readonly Setting[]): CheckedScenario {
  const guarded = protectIfNowReal(input, settings.reduce(withSetting, input), GUARDS);
  // What the user says about a guard in the same breath outranks the protection.
  return checkScenario(settings.filter(([path]) => /^guards\b/.test(path)).reduce(withSetting, guarded));
}
