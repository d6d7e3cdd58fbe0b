// One measurement in a process of its own: long-run.js time|heap STEPS default|all
import assert from 'node:assert/strict';
import type { Run } from '../lib/engine/run';
import { checkScenario } from '../lib/formats/scenario';
import { GUARDS, guardsSchema } from '../lib/guards/registry';
import { loadRig, openScenario, type Rig } from '../lib/runner/rig';
import { play } from '../lib/runner/run';
import { resultOf, SEARCH_TOOL, TASK, WARM_UP_STEPS, WARM_UPS } from './workload';

const [measure, steps, guardSet] = process.argv.slice(2);

/** Each result differs from all others, in this run and in the warm-ups, so no token count is a remembered one. */
async function rigFor(seed: number): Promise<Rig> {
  const { scenario } = checkScenario({
    task: TASK,
    seed,
    model: { behaviour: 'wanderer' },
    tools: [{ ...SEARCH_TOOL, responses: [{ result: resultOf(seed, '{{$call}}') }] }],
  });
  const on = GUARDS.filter(({ optIn }) => guardSet === 'all' || !optIn);
  const settings = on.map(({ id, optIn, example }) => [id, { ...(optIn && example), action: 'note' }]);
  const guards = guardsSchema.parse(Object.fromEntries(settings));
  return loadRig({ ...scenario, guards }, { fetch, keyFor: () => undefined, readVocabulary: () => assert.fail() });
}

async function runFor(rig: Rig, length: number): Promise<Run> {
  const run = openScenario(rig);
  const halt = await play(run, { shouldPause: () => run.state.steps >= length });
  assert.equal(halt, 'paused', `The run ended at step ${run.state.steps}: ${run.state.ended?.reason}`);
  assert.equal(run.state.calls, length, 'Not every step made one call.');
  return run;
}

function heapInUse(): number {
  assert(globalThis.gc, 'Node needs --expose-gc.');
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

if (measure === 'heap') {
  const rig = await rigFor(1);
  const before = heapInUse();
  const run = await runFor(rig, Number(steps));
  const after = heapInUse();
  // The log is read after the heap, which keeps it from being collected first.
  console.log(JSON.stringify({ run: after - before, process: after, events: run.log.length }));
} else {
  for (let seed = 2; seed < 2 + WARM_UPS; seed++) await runFor(await rigFor(seed), WARM_UP_STEPS);
  const rig = await rigFor(1);
  const startedAt = performance.now();
  await runFor(rig, Number(steps));
  console.log(((performance.now() - startedAt) * 1000) / Number(steps));
}
