// One measurement in a process of its own: long-run.js time|heap STEPS default|all|team
import assert from 'node:assert/strict';
import { guardsSchema } from '../lib/guards/registry';
import { type PreparedScenario, prepareScenario } from '../lib/run/prepare';
import { checkScenario } from '../lib/scenario/scenario';
import type { ScenarioInput } from '../lib/scenario/schema';
import { notingGuards, OFFLINE, runFor, wanderer } from './wanderer';
import { SEARCH_TOOL, WARM_UP_STEPS, WARM_UPS } from './workload';

const [measure, steps, setUp] = process.argv.slice(2);

/** The main agent delegates, and the sub-agent searches once and answers: three steps, of which two make a call. */
const TEAM: Partial<ScenarioInput> = {
  agents: [
    {
      name: 'searcher',
      description: 'Search the records.',
      tools: [SEARCH_TOOL.name],
      rules: [
        { when: ['first-turn'], do: 'call', tool: SEARCH_TOOL.name, arguments: { query: 'parcels' } },
        { do: 'answer' },
      ],
    },
  ],
  mainTools: ['searcher'],
};

function prepareSeed(seed: number): Promise<PreparedScenario> {
  const { scenario } = checkScenario({ ...wanderer(seed), ...(setUp === 'team' && TEAM) });
  return prepareScenario({ ...scenario, guards: guardsSchema.parse(notingGuards(setUp)) }, OFFLINE);
}

function heapInUse(): number {
  assert(globalThis.gc, 'Node needs --expose-gc.');
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

if (measure === 'heap') {
  const prepared = await prepareSeed(1);
  const before = heapInUse();
  const run = await runFor(prepared, Number(steps));
  const after = heapInUse();
  // The log is read after the heap, which keeps it from being collected first.
  console.log(JSON.stringify({ run: after - before, process: after, events: run.log.length }));
} else {
  for (let seed = 2; seed < 2 + WARM_UPS; seed++) await runFor(await prepareSeed(seed), WARM_UP_STEPS);
  const prepared = await prepareSeed(1);
  const startedAt = performance.now();
  const { state } = await runFor(prepared, Number(steps));
  console.log(((performance.now() - startedAt) * 1000) / state.steps);
  if (setUp === 'team') assert.equal(state.agentsStarted, Math.floor((state.steps + 2) / 3));
  else assert.equal(state.calls, state.steps, 'Not every step made one call.');
}
