import { stringify } from 'yaml';
import { InputError } from '../core/errors';
import { isJsonObject } from '../core/json';
import { LIMITS } from '../core/limits';
import { SCENARIO_VERSION, type Scenario, type ScenarioInput, scenarioSchema } from './scenario-schema';
import { checkBounds, validate } from './validate';
import { readDocument } from './yaml-document';

const WHAT = 'The scenario';

/** A valid scenario, both as it was written (to save and share) and with its defaults filled in (to run). */
export interface CheckedScenario {
  input: ScenarioInput;
  scenario: Scenario;
}

/** The door for every scenario, whether from a file, a link, a log, storage or a form. */
export function checkScenario(value: unknown): CheckedScenario {
  if (!isJsonObject(value)) {
    throw new InputError(`${WHAT} must be a map of keys and values, such as "task: Find the order".`);
  }
  checkBounds(value, WHAT, LIMITS.scenarioBytes);
  // A key with nothing after it is YAML's null, and people mean by it that they left it out.
  const input = Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null));
  return { scenario: validate(scenarioSchema, input), input: input as ScenarioInput };
}

export function readScenario(text: string): CheckedScenario {
  return readDocument(text, WHAT, LIMITS.scenarioBytes, checkScenario);
}

export function writeScenario(input: ScenarioInput): string {
  return stringify({ version: SCENARIO_VERSION, ...input }, { aliasDuplicateObjects: false, lineWidth: 0 });
}
