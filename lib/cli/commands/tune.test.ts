import { expect, onTestFinished, test } from 'vitest';
import { writeFragment } from '../../formats/link';
import { startFakeServer } from '../../models/providers/testing/fake-server';
import { builtCommand, liveScenario, lookUp } from '../testing/command';

const { reins, write, read } = builtCommand();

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
