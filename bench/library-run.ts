// One measurement in a process of its own: library-run.js STEPS
import assert from 'node:assert/strict';
import { GUARDS } from '../lib/guards/registry';
import { createMonitor } from '../lib/index';
import { resultOf, SEARCH_TOOL, TASK, WARM_UP_STEPS, WARM_UPS } from './workload';

const guards = Object.fromEntries(GUARDS.filter(({ optIn }) => !optIn).map(({ id }) => [id, { action: 'note' }]));

async function microsecondsAStep(seed: number, steps: number): Promise<number> {
  const monitor = await createMonitor({ task: TASK, model: 'gpt-4o', tools: [SEARCH_TOOL], guards });
  const startedAt = performance.now();
  for (let step = 1; step <= steps; step++) {
    assert.equal(monitor.beforeTurn().do, 'go');
    const call = { id: `call-${step}`, name: SEARCH_TOOL.name, arguments: { query: `late parcels ${seed}-${step}` } };
    monitor.afterReply({ calls: [call], usage: { input: 80 * step, output: 20 } });
    assert.equal(monitor.beforeCall(call.id).do, 'run');
    monitor.afterCall(call.id, resultOf(seed, step));
  }
  return ((performance.now() - startedAt) * 1000) / steps;
}

for (let seed = 2; seed < 2 + WARM_UPS; seed++) await microsecondsAStep(seed, WARM_UP_STEPS);
console.log(await microsecondsAStep(1, Number(process.argv[2])));
