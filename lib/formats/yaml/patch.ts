import { LIMITS } from '../../core/limits';
import { changesBetween } from '../edits/changes';
import { THE_SCENARIO } from '../scenario';
import { writeScenario } from '../scenario-file';
import type { ScenarioInput } from '../scenario-schema';
import { readDocument } from './document';
import { parseYaml } from './syntax';

const read = (text: string) => readDocument(text, THE_SCENARIO, LIMITS.scenarioBytes, (value) => value);

/** The scenario as YAML. What a person typed earlier keeps its comments and layout wherever it still holds. */
export function yamlFor(input: ScenarioInput, typed: string | undefined): string {
  if (typed === undefined) return writeScenario(input);
  try {
    const changes = changesBetween(read(typed), input);
    if (changes.length === 0) return typed;
    const { document } = parseYaml(typed, THE_SCENARIO);
    for (const [path, value] of changes) {
      if (value === undefined) document.deleteIn(path);
      else document.setIn(path, value);
    }
    const text = document.toString({ lineWidth: 0 });
    if (changesBetween(read(text), input).length === 0) return text;
  } catch {
    // A change that runs through an alias cannot be made in place.
  }
  return writeScenario(input);
}
