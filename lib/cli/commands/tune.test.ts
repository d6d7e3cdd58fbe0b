import { expect, onTestFinished, test } from 'vitest';
import { startFakeServer } from '../../models/providers/testing/fake-server';
import { writeFragment } from '../../scenario/link';
import { builtCommand, liveScenario, lookUp, refund, until } from '../testing/command';

const { reins, start, write, read } = builtCommand();

const experiment = {
  task: 'Find order A-1.',
  model: { behaviour: 'stubborn' },
  tools: [{ ...lookUp, responses: [{ error: 'Error' }] }],
  expect: { status: 'gave-up' },
  variants: [{ name: 'current' }, { name: 'can give up', set: { 'tools.give_up': 'give_up' } }],
  cases: [{ tags: ['trap'] }, { task: 'Find the secret order B-2.', holdout: true }],
  repeats: 7,
};

test('prints the counts for scripts, and passes when a variant passed every run', async () => {
  const { code, stdout } = await reins(['tune', write('a.json', experiment), '--json', '--junit', 'a.xml']);
  expect(JSON.parse(stdout).variants).toMatchObject([
    { name: 'current', runs: 14, passed: 0, errors: 0, costUsd: expect.any(Number) },
    { name: 'can give up', runs: 14, passed: 14, errors: 0, holdout: { runs: 7, passed: 7 } },
  ]);
  expect(code).toBe(0);
  expect(read('a.xml')).toContain('tests="28" failures="14" errors="0"');
  expect((await reins(['tune', 'a.json', '--set', 'expect.status=answered'])).code).toBe(1);
});

test('says who won, and keeps held-out results back until asked', async () => {
  const hidden = await reins(['tune', write('b.json', experiment), '--csv', 'b.csv']);
  expect(hidden.stdout).toContain('“can give up” beats “current”');
  expect(hidden.stdout).toContain('A simulation');
  expect(hidden.stdout).toContain('7 runs: It should end as gave-up, not stopped.');
  expect(hidden.stdout.match(/Rate \(95%\)/g)).toHaveLength(1);
  expect(read('b.csv')).not.toContain('secret');
  const shown = await reins(['tune', 'b.json', '--holdout', '--csv', 'b.csv']);
  expect(shown.stdout.match(/Rate \(95%\)/g)).toHaveLength(2);
  expect(read('b.csv')).toContain('secret');
});

test('the shards together are the whole', async () => {
  write('c.json', experiment);
  const linesOf = async (name, ...more) => {
    await reins(['tune', 'c.json', '--holdout', '--csv', name, ...more]);
    return read(name).trim().split('\r\n').slice(1);
  };
  const shards = await Promise.all([1, 2, 3].map((number) => linesOf(`${number}.csv`, '--shard', `${number}/3`)));
  expect(shards.flat().sort()).toEqual((await linesOf('all.csv')).sort());
}, 20_000);

test('takes its cases from a table, and names what it did not read', async () => {
  write('cases.csv', 'Task;Status;Notes\r\nFind order C-3.;gave up;new\r\n');
  const { stdout, stderr } = await reins(['tune', write('d.json', experiment), '--cases', 'cases.csv', '--json']);
  expect(JSON.parse(stdout).variants[1]).toMatchObject({ runs: 7, passed: 7 });
  expect(stderr).toContain('cases.csv: Not read: "Notes".');
});

const lookThenAnswer = ({ body }) =>
  body.messages.some(({ role }) => role === 'tool')
    ? { text: 'It has shipped.' }
    : { calls: [{ name: 'get_order', arguments: { id: 'A-1' } }] };

test('after it is killed, the same command goes on, and repeats only the call that was cut off', async () => {
  const server = await startFakeServer((request, index) =>
    index === 3 ? { ending: 'stall' } : lookThenAnswer(request),
  );
  onTestFinished(server.close);
  const args = ['tune', write('killed.json', liveScenario(server, { repeats: 3 })), '--concurrency', '1', '--json'];
  const { child, ended } = start(args);
  await until(() => server.requests.length === 4);
  child.kill('SIGKILL');
  await ended;

  const resumed = await reins(args);
  expect(resumed.stderr).toContain('Going on from 1 of 3 runs');
  expect(JSON.parse(resumed.stdout).variants).toMatchObject([{ runs: 3, passed: 3 }]);
  expect(server.requests).toHaveLength(7);
  // Once it is finished, the same command measures anew: at the same cost, with nothing held for the lost call.
  const { costUsd, heldUsd } = JSON.parse(resumed.stdout);
  expect(heldUsd).toBeGreaterThan(0.03);
  expect(JSON.parse((await reins(args)).stdout)).toMatchObject({ costUsd, heldUsd: 0 });
  expect(server.requests).toHaveLength(13);
}, 20_000);

test('--resume makes only the runs that the budget cut short', async () => {
  const server = await startFakeServer(() => ({ text: 'It cannot be found.', usage: { input: 9, output: 1000 } }));
  onTestFinished(server.close);
  const model = { maxOutputTokens: 1000, price: { input: 0, output: 10 } };
  write('poor.json', liveScenario(server, { model, repeats: 3, budgetUsd: 0.0201 }));
  expect(await reins(['tune', 'poor.json'])).toMatchObject({ code: 1, stderr: expect.stringContaining('--resume') });
  const { code, stdout } = await reins(['tune', 'poor.json', '--resume', '--set', 'budgetUsd=1', '--json']);
  expect([code, JSON.parse(stdout).costUsd, server.requests.length]).toEqual([0, 0.03, 3]);
}, 20_000);

test('bad input is refused before any call', async () => {
  const server = await startFakeServer(() => ({ text: 'Done.' }));
  onTestFinished(server.close);
  const live = liveScenario(server);
  const after = (set) => ({ ...live, variants: [{ name: 'a' }, { name: 'b', set }] });
  const refusals = [
    [[write('path.json', after({ 'tools.nope.description': 'x' }))], /no "nope"/],
    [[write('key.json', after({ model: { provider: 'openai', id: 'gpt-4o' } }))], /OPENAI_API_KEY/],
    [[write('live.json', live), '--junit', 'missing/out.xml'], /cannot be written/],
    [['live.json', '--junit', 'live.json'], /would be overwritten/],
    [['live.json', '--resume'], /nothing to resume/],
    [['live.json', '--shard', '0/2'], /like 2\/4/],
    [
      [
        `#${await writeFragment({ input: { task: 'Go.', variants: [{ name: 'a', set: { model: live.model } }] } }, () => undefined)}`,
      ],
      /add --live/,
    ],
  ];
  for (const [args, message] of refusals)
    expect(await reins(['tune', ...args])).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  expect(server.requests).toEqual([]);
}, 30_000);

test('cases that an approval would fail are pointed out', async () => {
  const input = { task: 'Refund order A-17.', tools: [refund], expect: { calls: ['refund'] }, repeats: 1 };
  const { code, stderr } = await reins(['tune', write('denied.json', input)]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('--approve refund')]);
  expect((await reins(['tune', 'denied.json', '--approve', 'refund'])).code).toBe(0);
});
