import { stringify } from 'yaml';
import { LIMITS } from '../../core/limits';
import { type CheckedScenario, checkScenario, THE_SCENARIO } from '../scenario';
import { SCENARIO_VERSION, type ScenarioInput } from '../schema';
import { readDocument } from './document';

export function readScenario(text: string): CheckedScenario {
  return readDocument(text, THE_SCENARIO, LIMITS.scenarioBytes, checkScenario);
}

export function writeScenario(input: ScenarioInput): string {
  return stringify({ version: SCENARIO_VERSION, ...input }, { aliasDuplicateObjects: false, lineWidth: 0 });
}
