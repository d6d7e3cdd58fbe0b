import { execFileSync } from 'node:child_process';
import { bundleForNode } from '../scripts/build/bundles';
import type { Figure } from './figure';
import { median } from './median';
import { notingGuards } from './wanderer';

const FOLDER = '.cache/bench';
const REPEATS = 3;

/** Bundled as the product is: the TypeScript loader wraps every function, which would be timed too. */
export const bundleLongRun = () => bundleForNode({ 'long-run': 'bench/long-run.ts' }, FOLDER);

export function longRun(...args: (string | number)[]) {
  const command = ['--expose-gc', `${FOLDER}/long-run.js`, ...args.map(String)];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
}

const SET_UPS = {
  default: `the ${Object.keys(notingGuards()).length} default guards`,
  all: `all ${Object.keys(notingGuards('all')).length} guards`,
  team: 'a sub-agent every third step',
};

function stepFigures([setUp, words]: [string, string]): Figure[] {
  // In turns, so that a busy spell on the machine falls on both lengths.
  const pairs = Array.from({ length: REPEATS }, () => ({
    short: longRun('time', 1000, setUp),
    long: longRun('time', 50_000, setUp),
  }));
  const short = median(pairs.map((pair) => pair.short));
  const long = median(pairs.map((pair) => pair.long));
  return [
    { name: `A step of a 1,000-step run, with ${words}`, value: short, unit: 'µs' },
    { name: `A step of a 50,000-step run, with ${words}`, value: long, unit: 'µs' },
    { name: 'The second over the first', value: long / short, unit: 'times', atMost: 1.5 },
  ];
}

export async function benchSteps(): Promise<Figure[]> {
  await bundleLongRun();
  return Object.entries(SET_UPS).flatMap(stepFigures);
}

export async function benchHeap(): Promise<Figure[]> {
  await bundleLongRun();
  const heap = longRun('heap', 10_000, 'default');
  return [
    { name: 'Heap held by a 10,000-step run', value: heap.run / 1e6, unit: 'MB', atMost: 100 },
    { name: 'The whole heap then, with the vocabulary and prices', value: heap.process / 1e6, unit: 'MB', atMost: 100 },
  ];
}
