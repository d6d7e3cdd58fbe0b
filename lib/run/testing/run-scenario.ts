import { drive } from '../../engine/drive';
import { checkScenario } from '../../scenario/scenario';
import { openScenario, prepareScenario } from '../prepare';
import { resultOf } from '../summary';

export const testEnvironment = {
  readVocabulary: (name) => Promise.reject(new Error(`No vocabulary named ${name} in tests.`)),
  keyFor: () => undefined,
  fetch,
};

export function prepareInput(input, environment = {}) {
  return prepareScenario(checkScenario(input).scenario, { ...testEnvironment, ...environment });
}

/** Runs a scenario, as written, until it ends or waits. */
export async function runScenario(input, { environment, ...options } = {}) {
  const run = openScenario(await prepareInput(input, environment));
  await drive(run, options);
  return { ...resultOf(run), run, log: run.log };
}
