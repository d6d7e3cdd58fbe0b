import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { type FakeScript, startFakeServer } from '../lib/models/providers/testing/fake-server';
import type { ScenarioInput } from '../lib/scenario/schema';
import { bundleForNode } from '../scripts/build/bundles';
import { run } from '../scripts/run-command';
import type { Figure } from './figure';
import { median } from './median';

const FOLDER = resolve('.cache/bench-provider');
const CASES = 250;
const RUNS = 2 * CASES;
const ROUNDS = 5;
const PRINT_CPU = `process.on('exit', () => console.error('\\n' + JSON.stringify(process.cpuUsage())))`;

const callThenAnswer: FakeScript = ({ body: { messages } }) =>
  messages.at(-1)?.role === 'tool'
    ? { text: 'Your order has been shipped.' }
    : { calls: [{ name: 'get_order', arguments: { id: messages.at(-1)?.content?.match(/A-\d+/)?.[0] } }] };

function experiment(baseUrl: string): ScenarioInput {
  const parameters = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
  return {
    task: 'Where is order A-0?',
    system: 'You help the customers of a shop.',
    model: { provider: 'openai-compatible', id: 'instant', baseUrl, price: { input: 1, output: 4 } },
    tools: [
      {
        name: 'get_order',
        description: 'Looks up an order.',
        parameters,
        sideEffect: 'read-only',
        responses: [{ result: 'shipped' }],
      },
    ],
    expect: { calls: ['get_order'], answerHas: ['shipped'] },
    variants: [{ name: 'current' }, { name: 'brief', set: { system: 'Be brief.' } }],
    cases: Array.from({ length: CASES }, (_, index) => ({ task: `Where is order A-${index}?` })),
  };
}

/** The CPU time of a whole Node process, on all its threads. It throws unless the process exits with 0. */
async function cpuSeconds(...args: string[]): Promise<number> {
  const { stderr } = await promisify(execFile)(
    process.execPath,
    ['--import', `data:text/javascript,${PRINT_CPU}`, ...args],
    { env: { ...process.env, XDG_DATA_HOME: FOLDER } },
  );
  const { user, system } = JSON.parse(stderr.trim().split('\n').at(-1) ?? '');
  return (user + system) / 1e6;
}

export async function benchProvider(): Promise<Figure[]> {
  run('npm', ['run', '--silent', 'build', '--', 'cli']);
  mkdirSync(FOLDER, { recursive: true });
  await bundleForNode({ 'bare-loop': 'bench/provider-bare-loop.ts' }, FOLDER);
  const server = await startFakeServer(callThenAnswer);
  const [scenario, requests] = [`${FOLDER}/scenario.json`, `${FOLDER}/requests.json`];
  writeFileSync(scenario, JSON.stringify(experiment(server.url)));
  const rounds: { reins: number; bare: number }[] = [];
  try {
    while (rounds.length < ROUNDS) {
      const reins = await cpuSeconds('dist/reins.js', 'tune', scenario, '--json');
      writeFileSync(requests, JSON.stringify(server.requests.map(({ body }) => body)));
      const bare = await cpuSeconds(`${FOLDER}/bare-loop.js`, `${server.url}/chat/completions`, requests);
      assert.equal(server.requests.splice(0).length, 2 * 2 * RUNS);
      rounds.push({ reins, bare });
    }
  } finally {
    await server.close();
  }
  return [
    { name: `CPU of \`reins tune\` on ${RUNS} runs`, value: median(rounds.map(({ reins }) => reins)), unit: 's' },
    { name: 'CPU of a bare loop with the same requests', value: median(rounds.map(({ bare }) => bare)), unit: 's' },
    {
      name: 'The first over the second',
      value: median(rounds.map(({ reins, bare }) => reins / bare)),
      unit: 'times',
      atMost: 2.5,
    },
  ];
}
