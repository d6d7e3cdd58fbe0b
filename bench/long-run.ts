// One measurement in a process of its own: long-run.js time|heap STEPS default|all
import assert from 'node:assert/strict';
import type { Run } from '../lib/engine/run';
import { checkScenario } from '../lib/formats/scenario';
import { GUARDS, guardsSchema } from '../lib/guards/registry';
import { loadRig, openScenario, type Rig } from '../lib/runner/rig';
import { play } from '../lib/runner/run';

const WARM_UP_STEPS = 3000;
const WARM_UPS = 4;
const RESULT_LENGTH = 200;
const PROSE =
  'The parcel left the northern depot on the evening lorry, was scanned at the sorting hub before dawn, and then ' +
  'waited on the loading dock while the driver checked the address against the delivery list for that week.';

const [measure, steps, guardSet] = process.argv.slice(2);

/** Each result differs from all others, in this run and in the warm-ups, so no token count is a remembered one. */
async function rigFor(seed: number): Promise<Rig> {
  const { scenario } = checkScenario({
    task: 'Search the records for everything about late parcels.',
    seed,
    model: { behaviour: 'wanderer' },
    tools: [
      {
        name: 'search_records',
        description: 'Search the records.',
        sideEffect: 'read-only',
        parameters: { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] },
        responses: [{ result: `${seed}-{{$call}} ${PROSE.slice(0, RESULT_LENGTH - '1-1000 '.length)}` }],
      },
    ],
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
