import { expect, onTestFinished, test } from 'vitest';
import { startFakeServer } from '../models/providers/testing/fake-server';
import { builtCommand, liveScenario } from './testing/command';

const { reins, runJson, write } = builtCommand();

async function serve(script) {
  const server = await startFakeServer(script);
  onTestFinished(server.close);
  return server;
}

const lookUp = { calls: [{ name: 'get_order', arguments: { id: 'A-1' } }] };
const ANSWER = { text: 'It cannot be found.' };

test('a run that held money stops says so, and goes on once it is released', async () => {
  const server = await serve((_, index) => ({ ...(index === 0 ? lookUp : ANSWER), usage: false }));
  const scenario = write('unbilled.json', liveScenario(server, { guards: { budget: { usd: 0.02 } } }));
  const { stdout, stderr } = await reins(['run', scenario, '--log', 'unbilled.jsonl']);
  expect(stdout).toMatch(/Step 1 .* \$0\.000\d+ \+ \$0\.019\d+ held · no bill came/);
  expect(stderr).toContain('reins run --resume unbilled.jsonl --live --release-held');
  const { result } = await runJson(['--resume', 'unbilled.jsonl', '--live', '--release-held']);
  expect(result).toMatchObject({ status: 'answered', steps: 2, costUsd: expect.closeTo(0, 2) });
}, 20_000);

test('a bill far under the estimate is pointed out on its step', async () => {
  const server = await serve(() => ({ ...ANSWER, usage: { input: 2048, output: 5 } }));
  const scenario = liveScenario(server, { system: 'Keep to the rules. '.repeat(1500) });
  expect((await reins(['run', write('long.json', scenario)])).stdout).toMatch(/2,048 input tokens.*cut the prompt/);
}, 20_000);

test('an experiment releases what its finished runs hold, once', async () => {
  const server = await serve(() => ({ ...ANSWER, usage: false }));
  const args = ['tune', write('tune.json', liveScenario(server, { repeats: 5, budgetUsd: 0.06 })), '--json'];
  const blocked = await reins(args);
  expect(JSON.parse(blocked.stdout)).toMatchObject({ heldUsd: expect.closeTo(0.06, 2), variants: [{ passed: 2 }] });
  expect(blocked.stderr).toContain('add --resume --release-held.');
  await reins([...args, '--resume', '--release-held']);
  expect(JSON.parse((await reins([...args, '--resume'])).stdout).variants).toMatchObject([{ runs: 5, passed: 4 }]);
  expect(server.requests).toHaveLength(4);
}, 30_000);

test('an experiment resumes at a corrected address, but mixes no two models in one score', async () => {
  const failing = await serve((_, index) => (index === 0 ? ANSWER : { status: 404, error: 'No such model.' }));
  const working = await serve(() => ANSWER);
  const args = ['tune', write('moved.json', liveScenario(failing, { repeats: 3 })), '--concurrency', '1'];
  await reins(args);
  const refused = await reins([...args, '--resume', '--set', 'model.id=other']);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('has results from another model') });
  expect((await reins([...args, '--resume', '--set', `model.baseUrl=${working.url}`])).code).toBe(0);
  expect(working.requests).toHaveLength(2);
}, 30_000);
