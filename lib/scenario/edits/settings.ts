import { InputError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { valueAt, withValueAt } from '../../core/paths';
import { GUARDS } from '../../guards/registry';
import { protectIfNowReal } from '../protection';
import { type CheckedScenario, checkScenario } from '../scenario';
import type { ScenarioInput } from '../schema';
import { DocumentError } from '../validation/problems';
import { readDocument } from '../yaml/document';
import { itemName, resolvePath } from './dotted-path';

/** A dotted path, such as `guards.max-steps.limit` or `tools.get_order.description`, and its new value. */
export type Setting = readonly [path: string, value: unknown];

export function withSetting(input: ScenarioInput, [dotted, value]: Setting): ScenarioInput {
  const tools = Array.isArray(input.tools) ? input.tools : [];
  // A new tool has to give its name twice, so that a mistyped path cannot attach one.
  const attaches = dotted === `tools.${itemName(value)}` && !tools.map(itemName).includes(itemName(value));
  const path = attaches ? ['tools', tools.length] : resolvePath(input, dotted);
  const tool = path[0] === 'tools' && path.length > 2 ? valueAt(input, path.slice(0, 2)) : undefined;
  const spelledOut = typeof tool === 'string' ? withValueAt(input, path.slice(0, 2), { name: tool }) : input;
  return withValueAt(spelledOut, path, value);
}

export function applySettings(input: ScenarioInput, settings: readonly Setting[]): CheckedScenario {
  const guarded = protectIfNowReal(input, settings.reduce(withSetting, input), GUARDS);
  // The user's own guard settings are applied again, so that they win over the guards just switched on.
  return checkScenario(settings.filter(([path]) => /^guards\b/.test(path)).reduce(withSetting, guarded));
}

/** Reads `path=value`. The value is YAML, except where the scenario wants text: there it is taken as typed. */
export function readSetting(input: ScenarioInput, text: string): Setting {
  const [, path, typed] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (path === undefined || typed === undefined) {
    throw new InputError(`"${text}" is not a setting. Write path=value, such as guards.max-steps.limit=5.`);
  }
  const value = parseValue(typed);
  if (typeof value === 'string') return [path, /^["']/.test(typed) ? value : typed];
  const fits = (candidate: unknown) => isAcceptedAt(input, [path, candidate]);
  // Without brackets, `Error: not found` and `- one` are sentences, though YAML would make a map and a list of them.
  const looksLikeText = typeof value === 'object' && !/^\s*[[{]/.test(typed);
  return [path, (looksLikeText || !fits(value)) && fits(typed) ? typed : value];
}

function parseValue(typed: string): unknown {
  try {
    return readDocument(typed, 'The value', LIMITS.scenarioBytes, (value) => value);
  } catch {
    return typed;
  }
}

function isAcceptedAt(input: ScenarioInput, setting: Setting): boolean {
  try {
    checkScenario(withSetting(input, setting));
    return true;
  } catch (error) {
    if (!(error instanceof DocumentError)) return true;
    const place = resolvePath(input, setting[0]).join();
    return !error.problems.some(({ path }) => path.join() === place);
  }
}
