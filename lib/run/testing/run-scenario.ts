import { checkScenario } from '../../scenario/scenario';
import { resultOf } from '../result';
import { loadRig, openScenario } from '../rig';
import { play } from '../run';

export const testEnvironment = {
  readVocabulary: (name) => Promise.reject(new Error(`No vocabulary named ${name} in tests.`)),
  keyFor: () => undefined,
  fetch,
};

export function rigFor(input, environment = {}) {
  return loadRig(checkScenario(input).scenario, { ...testEnvironment, ...environment });
}

/** Runs a scenario, as written, until it ends or waits. */
export async function runScenario(input, { environment, ...options } = {}) {
  const run = openScenario(await rigFor(input, environment));
  await play(run, options);
  return { ...resultOf(run), run, log: run.log };
}
