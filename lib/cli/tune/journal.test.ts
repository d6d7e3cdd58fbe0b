import { readdirSync, renameSync, utimesSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startFakeServer } from '../../models/providers/testing/fake-server';
import { builtCommand, liveScenario, lookUp, until } from '../testing/command';

const { spawned, start, path, write, read } = builtCommand();

const { responses: _simulated, ...described } = lookUp;
const realTool = { ...described, code: 'return "Shipped."' };

/** Makes a function of the file system fail once it has been called this many times. */
const failing = (name, after = 0) => ({
  preload: `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    const real = fs.${name}; let calls = 0;
    fs.${name} = (...given) => { if (calls++ >= ${after}) throw new Error('the disk refuses'); return real(...given); };
    syncBuiltinESMExports();`,
});

/** Three runs of two calls each, in a data folder of their own. */
async function experiment(name, stallAt) {
  const server = await startFakeServer(({ body }, index) => {
    if (index === stallAt) return { ending: 'stall' };
    const hasLooked = body.messages.some(({ role }) => role === 'tool');
    return hasLooked ? { text: 'It has shipped.' } : { calls: [{ name: 'get_order', arguments: { id: 'A-1' } }] };
  });
  onTestFinished(server.close);
  const scenario = liveScenario(server, { tools: [realTool], expect: { calls: ['get_order'] }, repeats: 3 });
  const args = ['tune', write(`${name}.json`, scenario), '--concurrency', '1', '--json'];
  const env = { HOME: path(name) };
  async function stalled() {
    const started = start(args, { env });
    await until(() => server.requests.length > stallAt);
    const files = readdirSync(env.HOME, { recursive: true }).map((file) => `${name}/${file}`);
    const [journal, lock] = ['.jsonl', '.lock'].map((end) => files.find((file) => file.endsWith(end)));
    const kill = () => started.child.kill('SIGKILL') && started.ended;
    return { journal, lock, kill };
  }
  return { server, stalled, tune: (options, ...more) => spawned([...args, ...more], { env, ...options }) };
}

const ALL_PASSED = { code: 0, stdout: expect.stringContaining('"passed":3') };
const refusal = (words) => ({ code: 2, stderr: expect.stringMatching(words) });

test('with nowhere to keep a record, real tools still run', async () => {
  const { tune } = await experiment('read-only');
  expect(await tune(failing('mkdirSync'))).toMatchObject({ ...ALL_PASSED, stderr: expect.stringContaining('refuses') });
});

test('a disk that fills up stops the spending, fails no run, and keeps what was done', async () => {
  const { tune, server } = await experiment('full');
  const { stdout } = await tune(failing('appendFileSync', 9));
  const [{ runs, passed }] = JSON.parse(stdout).variants;
  expect([runs, passed]).toEqual([1, 1]);
  expect(await tune()).toMatchObject({ ...ALL_PASSED, stderr: expect.stringContaining('Going on from 1 of 3') });
  expect(server.requests).toHaveLength(6);
});

test('a record that cannot be taken up is refused, and nothing is paid for again', async () => {
  const { tune, stalled, server } = await experiment('damaged', 3);
  const { journal, kill } = await stalled();
  for (const flags of [[], ['--resume'], ['--no-resume'], ['--resume', '--set', 'model.id=another']])
    expect(await tune({}, ...flags)).toMatchObject(refusal(/in use by process \d+/));
  await kill();
  expect(await tune(failing('renameSync'))).toMatchObject(refusal(/refuses.*--no-resume/));
  write(journal, read(journal).replace('{"trial"', '\0'));
  expect(await tune()).toMatchObject(refusal(/damaged.*--no-resume/));
  expect(server.requests).toHaveLength(4);
  expect(await tune({}, '--no-resume')).toMatchObject(ALL_PASSED);
});

test('goes on after a power cut, though its last line is cut and another process has its number', async () => {
  const { tune, stalled } = await experiment('reboot', 3);
  const { journal, lock, kill } = await stalled();
  await kill();
  write(journal, `${read(journal)}{"index":1,"eve`);
  utimesSync(path(lock), 0, 0);
  renameSync(path(lock), path(lock.replace(/\d+\.lock$/, `${process.pid}.lock`)));
  expect(await tune()).toMatchObject({ ...ALL_PASSED, stderr: expect.stringContaining('Going on from 1 of 3') });
});
