import assert from 'node:assert/strict';
import { drive } from '../lib/engine/drive';
import type { Run } from '../lib/engine/run';
import { GUARDS } from '../lib/guards/registry';
import { type Environment, openScenario, type PreparedScenario } from '../lib/run/prepare';
import type { ScenarioInput } from '../lib/scenario/schema';
import { resultOf, SEARCH_TOOL, TASK } from './workload';

export const OFFLINE: Environment = {
  readVocabulary: (name) => Promise.reject(new Error(`A benchmark should need no download, and asked for ${name}.`)),
  keyFor: () => undefined,
  fetch,
};

/** Every guard is evaluated, and none ends or alters the run. */
export function notingGuards(guardSet = 'default') {
  const on = GUARDS.filter(({ optIn }) => guardSet === 'all' || !optIn);
  return Object.fromEntries(on.map(({ id, optIn, example }) => [id, { ...(optIn && example), action: 'note' }]));
}

/** An endless run in which no two results are equal, under any seed, so that no token count comes from a cache. */
export function wanderer(seed: number, guards: ScenarioInput['guards'] = {}): ScenarioInput {
  return {
    task: TASK,
    seed,
    model: { behaviour: 'wanderer' },
    tools: [{ ...SEARCH_TOOL, responses: [{ result: resultOf(seed, '{{$call}}') }] }],
    guards: { ...notingGuards(), ...guards },
  };
}

export async function runFor(prepared: PreparedScenario, steps: number): Promise<Run> {
  const run = openScenario(prepared);
  const halt = await drive(run, { shouldPause: () => run.state.steps >= steps });
  assert.equal(halt, 'paused', `The run ended at step ${run.state.steps}: ${run.state.ended?.reason}`);
  return run;
}
