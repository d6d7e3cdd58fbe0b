// One measurement in a process of its own: tune-run.js runs COUNT | different COUNT SECOND_VARIANT'S_PASS_RATE
import assert from 'node:assert/strict';
import type { ScenarioInput } from '../lib/scenario/schema';
import type { Trial } from '../lib/tune/experiment';
import { planExperiment } from '../lib/tune/plan';
import { buildReport } from '../lib/tune/report';
import { prepareVariants, runExperiment } from '../lib/tune/run-experiment';
import { noisyExperiment, STEPS, tenStepExperiment } from './tune-experiments';
import { OFFLINE } from './wanderer';

async function reportOn(input: ScenarioInput) {
  const plan = await planExperiment(input);
  const trials: Trial[] = [];
  await runExperiment(plan, await prepareVariants(plan, OFFLINE), { onTrial: (trial) => trials.push(trial) });
  const report = buildReport(plan, trials, false);
  assert.deepEqual(report.errors, []);
  return report;
}

const [measure, count, passRate] = process.argv.slice(2);

if (measure === 'runs') {
  const { variants } = await reportOn(tenStepExperiment(Number(count)));
  for (const { runs, meanSteps } of variants) assert.deepEqual([runs, meanSteps], [Number(count) / 2, STEPS]);
  // From the start of the process, so with loading the vocabulary and the prices.
  console.log(JSON.stringify({ seconds: performance.now() / 1000, megabytes: process.resourceUsage().maxRSS / 1000 }));
} else {
  let different = 0;
  for (let seed = 0; seed < Number(count); seed++) {
    const { variants } = await reportOn(noisyExperiment(seed, Number(passRate)));
    if (variants[1]?.difference?.verdict !== 'could-be-chance') different += 1;
  }
  console.log((100 * different) / Number(count));
}
