import { InputError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { checkScenario } from '../scenario';
import type { ScenarioInput } from '../schema';
import { DocumentError } from '../validation/problems';
import { readDocument } from '../yaml/document';
import { resolve } from './dotted-path';
import { type Setting, withSetting } from './settings';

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
    const place = resolve(input, setting[0]).join();
    return !error.problems.some(({ path }) => path.join() === place);
  }
}
