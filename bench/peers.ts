import { execFileSync } from 'node:child_process';
import { build } from 'esbuild';
import { run } from '../scripts/run-command';
import type { Figure } from './figure';
import { median } from './median';
import { dependencies } from './peers/package.json';
import { bundleLongRun, longRun } from './steps';

const FOLDER = 'bench/peers';
const STEPS = 1000;
const REPEATS = 3;
/** A loop that takes longer than this is run only once. */
const SLOW_SECONDS = 10;

const PEERS = { ai: 'ai', langchain: 'langchain', 'openai-agents': '@openai/agents' } as const;

function timePeer(file: string): number {
  const command = ['--no-warnings', `${FOLDER}/.cache/${file}.js`, String(STEPS)];
  // With nothing else in its environment, no setting of this machine can turn tracing on.
  return Number(execFileSync(process.execPath, command, { encoding: 'utf8', env: { NODE_ENV: 'production' } }));
}

export async function benchPeers(): Promise<Figure[]> {
  const quietly = ['--no-package-lock', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund', '--silent'];
  run('npm', ['install', '--prefix', FOLDER, ...quietly]);
  run('npx', ['tsc', '--project', FOLDER]);
  const entryPoints = Object.keys(PEERS).map((file) => `${FOLDER}/${file}.ts`);
  await build({ entryPoints, outdir: `${FOLDER}/.cache`, bundle: true, format: 'esm', packages: 'external' });
  await bundleLongRun();

  const loops = [
    { name: 'Reins, with token counts and the default guards', time: (): number => longRun('time', STEPS, 'default') },
    ...Object.entries(PEERS).map(([file, name]) => ({
      name: `${name} ${dependencies[name]}`,
      time: () => timePeer(file),
    })),
  ].map((loop) => ({ ...loop, times: [] as number[] }));
  // In turns, so that a busy spell on the machine falls on all of them.
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const { time, times } of loops)
      if (times.every((each) => each * STEPS < SLOW_SECONDS * 1e6)) times.push(time());
  }
  const [ours = Number.NaN, ...theirs] = loops.map(({ times }) => median(times));
  return [
    ...loops.map(({ name, times }) => ({ name: `A step of 1,000: ${name}`, value: median(times), unit: 'µs' })),
    { name: 'The fastest peer over Reins', value: Math.min(...theirs) / ours, unit: 'times', atLeast: 4 },
  ];
}
