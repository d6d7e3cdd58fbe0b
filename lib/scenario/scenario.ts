import { isJsonObject } from '../core/json';
import { LIMITS } from '../core/limits';
import { valueAt } from '../core/paths';
import { BROWSER_DEADLINE_SECONDS } from '../models/browser/catalog';
import { isInBrowser } from './real-parts';
import { SCENARIO_VERSION, type Scenario, type ScenarioInput, scenarioSchema } from './schema';
import { DocumentError } from './validation/problems';
import { checkBounds, validate } from './validation/validate';

export const THE_SCENARIO = 'The scenario';

/** A valid scenario, both as it was written (to save and share) and with its defaults filled in (to run). */
export interface CheckedScenario {
  input: ScenarioInput;
  scenario: Scenario;
}

/** Validates a scenario. Every one comes through here, whether from a file, a link, a log, storage or a form. */
export function checkScenario(value: unknown): CheckedScenario {
  checkBounds(value, THE_SCENARIO, LIMITS.scenarioBytes);
  if (!isJsonObject(value)) {
    const cause =
      value === null || value === undefined ? 'is empty. It needs a task' : 'must be a map of keys and values';
    throw new DocumentError([{ path: [], message: `${THE_SCENARIO} ${cause}, such as "task: Find the order".` }]);
  }
  // Another version has other keys, and too many tools take long to read, so these two are judged first.
  const { version, tools } = value;
  if (typeof version === 'number' && version > SCENARIO_VERSION) {
    const message = `${version} needs a newer Reins. This one reads version ${SCENARIO_VERSION}.`;
    throw new DocumentError([{ path: ['version'], message }]);
  }
  if (Array.isArray(tools) && tools.length > LIMITS.tools) {
    const message = `there are ${tools.length}, and the limit is ${LIMITS.tools} tools.`;
    throw new DocumentError([{ path: ['tools'], message }]);
  }
  // A key with nothing after it is YAML's null, and people mean by it that they left it out.
  const isLeftOut = (key: string) => value[key] === null && Object.hasOwn(scenarioSchema.shape, key);
  const input = Object.fromEntries(Object.entries(value).filter(([key]) => !isLeftOut(key)));
  const scenario = validate(scenarioSchema, input);
  const { deadline } = scenario.guards;
  if (deadline && isInBrowser(scenario.model) && !valueAt(input, ['guards', 'deadline', 'seconds']))
    deadline.seconds = BROWSER_DEADLINE_SECONDS;
  return { scenario, input: input as ScenarioInput };
}
