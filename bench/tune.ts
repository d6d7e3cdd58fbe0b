import { execFileSync } from 'node:child_process';
import { bundleForNode } from '../scripts/build/bundles';
import { button, longestTask, type Site, withScenario, withSite } from './browser';
import type { Figure } from './figure';
import { median } from './median';
import { BASELINE_PASS_RATE, tenStepExperiment } from './tune-experiments';

const FOLDER = '.cache/bench-tune';
const REPEATS = 3;

function measure(...args: (string | number)[]) {
  return JSON.parse(
    execFileSync(process.execPath, [`${FOLDER}/tune-run.js`, ...args.map(String)], { encoding: 'utf8' }),
  );
}

/** From the click until the results are shown and stored. Every run is stopped, so none passes. */
function inPage(site: Site) {
  return withScenario(site, tenStepExperiment(1000), async (page) => {
    await page.getByRole('link', { name: 'Tune' }).click();
    await page.getByText('Simulated, and free').waitFor();
    let seconds = 0;
    const longest = await longestTask(site, page, async () => {
      const startedAt = performance.now();
      await button(page, 'Run the experiment').click();
      await page.waitForFunction(() =>
        /^No run passed/.test(document.querySelector('[aria-label=Answer] h2')?.textContent ?? ''),
      );
      seconds = (performance.now() - startedAt) / 1000;
    });
    return { seconds, longest };
  });
}

export async function benchTune(): Promise<Figure[]> {
  await bundleForNode({ 'tune-run': 'bench/tune-run.ts' }, FOLDER);
  const small = median(Array.from({ length: REPEATS }, () => measure('runs', 1000).seconds));
  const large = measure('runs', 10_000);
  const page = await withSite(inPage);
  return [
    { name: '1,000 mock runs of 10 steps, whole process', value: small, unit: 's', atMost: 3 },
    { name: 'The same in the page', value: page.seconds, unit: 's', atMost: 3 },
    { name: 'The longest main-thread task meanwhile', value: page.longest, unit: 'ms', atMost: 100 },
    { name: '10,000 such runs, over 1,000', value: large.seconds / small, unit: 'times', atMost: 12 },
    { name: 'Peak memory of the process then', value: large.megabytes, unit: 'MB', atMost: 500 },
    {
      name: 'Identical noisy variants called different, of 1,000 experiments',
      value: measure('different', 1000, BASELINE_PASS_RATE),
      unit: '%',
      atMost: 6,
    },
    {
      name: 'Variants that pass 50% and 80% called different, of 200',
      value: measure('different', 200, 0.8),
      unit: '%',
    },
  ];
}
