import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { run } from '../scripts/run-command';
import type { Figure } from './figure';
import { median } from './median';

const REPEATS = 9;

function secondsFor(...args: string[]): number {
  const startedAt = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, ['dist/reins.js', ...args], { encoding: 'utf8' });
  assert(stdout !== '' && stderr === '', `reins ${args.join(' ')} failed: ${stderr}`);
  return (performance.now() - startedAt) / 1000;
}

export async function benchCommand(): Promise<Figure[]> {
  run('npm', ['run', '--silent', 'build', '--', 'cli']);
  const seconds = median(Array.from({ length: REPEATS }, () => secondsFor('run', '1')));
  return [{ name: '`reins run` on the first lesson, whole process', value: seconds, unit: 's', atMost: 0.4 }];
}
