import { execFileSync } from 'node:child_process';
import { bundleForNode } from '../scripts/build/bundles';
import type { Figure } from './figure';
import { median } from './median';

const FOLDER = '.cache/bench-library';
const REPEATS = 3;

const IMPORT = `const start = performance.now(); await import('./${FOLDER}/index.js'); console.log(performance.now() - start)`;

const measured = (...args: string[]) =>
  median(Array.from({ length: REPEATS }, () => Number(execFileSync(process.execPath, args, { encoding: 'utf8' }))));

/** The monitor in a loop whose model and tool cost nothing. It counts tokens, and sizes each request as a real one. */
export async function benchLibrary(): Promise<Figure[]> {
  await bundleForNode({ run: 'bench/library-run.ts', index: 'lib/index.ts' }, FOLDER);
  const short = measured(`${FOLDER}/run.js`, '1000');
  const long = measured(`${FOLDER}/run.js`, '50000');
  return [
    { name: 'Importing the library', value: measured('--input-type=module', '--eval', IMPORT), unit: 'ms' },
    { name: 'A step of a 1,000-step loop, with the default guards', value: short, unit: 'µs' },
    { name: 'A step of a 50,000-step loop', value: long, unit: 'µs' },
    { name: 'The second over the first', value: long / short, unit: 'times', atMost: 1.5 },
  ];
}
