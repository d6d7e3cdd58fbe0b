import { InputError } from '../core/errors';
import { LIMITS } from '../core/limits';
import { nearest } from '../core/nearest';
import { formatPath, type Path, valueAt, withValueAt } from '../core/paths';
import { GUARDS } from '../guards/registry';
import { DocumentError } from './problems';
import { protectIfNowReal } from './real-run-guards';
import { type CheckedScenario, checkScenario } from './scenario';
import type { ScenarioInput } from './scenario-schema';
import { tooDeep } from './validate';
import { readDocument } from './yaml-document';

/** A dotted path, such as `guards.max-steps.limit` or `tools.get_order.description`, and its new value. */
export type Setting = readonly [path: string, value: unknown];

const nameOf = (item: unknown) => String(typeof item === 'string' ? item : valueAt(item, ['name']));

/** In a list, a segment is an index or an item's name. A name or a key that exists may itself hold dots. */
function resolve(root: unknown, dotted: string): Path {
  const path: (string | number)[] = [];
  for (let rest = dotted; rest !== ''; ) {
    if (path.length >= LIMITS.depth) throw tooDeep('The path of a setting');
    const parent = valueAt(root, path) ?? (path.join() === 'tools' ? [] : undefined);
    const names = Array.isArray(parent) ? parent.map(nameOf) : Object.keys(Object(parent));
    const known = names.filter((name) => `${rest}.`.startsWith(`${name}.`)).sort((a, b) => b.length - a.length)[0];
    const segment = known ?? rest.split('.', 1).join('');
    if (!Array.isArray(parent)) path.push(segment);
    else if (known !== undefined) path.push(names.indexOf(known));
    else if (/^\d+$/.test(segment) && Number(segment) <= parent.length) path.push(Number(segment));
    else {
      const hint = path.join() === 'tools' && names.length > 0 ? ` Did you mean "${nearest(segment, names)}"?` : '';
      throw new InputError(`${dotted}: there is no "${segment}" in ${formatPath(path)}.${hint}`);
    }
    rest = rest.slice(segment.length + 1);
  }
  return path;
}

function set(input: ScenarioInput, [dotted, value]: Setting): ScenarioInput {
  const path = resolve(input, dotted);
  const tool = path[0] === 'tools' && path.length > 2 ? valueAt(input, path.slice(0, 2)) : undefined;
  const spelledOut = typeof tool === 'string' ? withValueAt(input, path.slice(0, 2), { name: tool }) : input;
  return withValueAt(spelledOut, path, value);
}

export function applySettings(input: ScenarioInput, settings: readonly Setting[]): CheckedScenario {
  const guarded = protectIfNowReal(input, settings.reduce(set, input), GUARDS);
  // What the user says about a guard in the same breath outranks the protection.
  return checkScenario(settings.filter(([path]) => /^guards\b/.test(path)).reduce(set, guarded));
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
    checkScenario(set(input, setting));
    return true;
  } catch (error) {
    if (!(error instanceof DocumentError)) return true;
    const place = resolve(input, setting[0]).join();
    return !error.problems.some(({ path }) => path.join() === place);
  }
}
