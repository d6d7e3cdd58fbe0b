import { execFileSync } from 'node:child_process';
import { GUARDS } from '../lib/guards/registry';
import { bundleForNode } from '../scripts/build/bundles';
import type { Figure } from './figure';
import { median } from './median';

const FOLDER = '.cache/bench';
const REPEATS = 3;

/** Bundled as the product is: the TypeScript loader wraps every function, which would be timed too. */
const bundle = () => bundleForNode({ 'long-run': 'bench/long-run.ts' }, FOLDER);

function inFreshProcess(...args: (string | number)[]) {
  const command = ['--expose-gc', `${FOLDER}/long-run.js`, ...args.map(String)];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
}

function stepFigures(guardSet: 'default' | 'all'): Figure[] {
  const count = GUARDS.filter(({ optIn }) => guardSet === 'all' || !optIn).length;
  const guards = guardSet === 'all' ? `all ${count} guards` : `the ${count} default guards`;
  // In turns, so that a busy spell on the machine falls on both lengths.
  const pairs = Array.from({ length: REPEATS }, () => ({
    short: inFreshProcess('time', 1000, guardSet),
    long: inFreshProcess('time', 50_000, guardSet),
  }));
  const short = median(pairs.map((pair) => pair.short));
  const long = median(pairs.map((pair) => pair.long));
  return [
    { name: `A step of a 1,000-step run, with ${guards}`, value: short, unit: 'µs' },
    { name: `A step of a 50,000-step run, with ${guards}`, value: long, unit: 'µs' },
    { name: 'The second over the first', value: long / short, unit: 'times', atMost: 1.5 },
  ];
}

export async function benchSteps(): Promise<Figure[]> {
  await bundle();
  return [...stepFigures('default'), ...stepFigures('all')];
}

export async function benchHeap(): Promise<Figure[]> {
  await bundle();
  const heap = inFreshProcess('heap', 10_000, 'default');
  return [
    { name: 'Heap held by a 10,000-step run', value: heap.run / 1e6, unit: 'MB', atMost: 100 },
    { name: 'The whole heap then, with the vocabulary and prices', value: heap.process / 1e6, unit: 'MB', atMost: 100 },
  ];
}
