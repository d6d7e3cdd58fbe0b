import { execFileSync } from 'node:child_process';
import { bundleForNode } from '../scripts/build/bundles';
import { FEATURES } from './feature-cases';
import type { Figure } from './figure';
import { growth, SCALE, timeGrowth } from './figure';

const FOLDER = '.cache/bench-features';

export async function benchFeatures(): Promise<Figure[]> {
  await bundleForNode({ run: 'bench/feature-run.ts' }, FOLDER);
  return Object.entries(FEATURES).flatMap(([name, { usual, of }]) => {
    const command = [`${FOLDER}/run.js`, name, String(usual), String(usual * SCALE)];
    const [small, large] = JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
    return [
      ...timeGrowth(name, usual, of, [small.ms, large.ms]),
      growth(`memory allocated, to ${large.megabytes.toFixed(1)} MB`, small.megabytes, large.megabytes),
    ];
  });
}
