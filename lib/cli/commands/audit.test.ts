import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { healthyRun, jsonl, loopingRun } from '../../audit/importers/testing/logs';
import { builtCommand } from '../testing/command';

const { reins, path, write } = builtCommand();
const LOG = jsonl(healthyRun({ id: 'fine' }), loopingRun({ id: 'stuck' }));
const linesOf = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('prints one object for each run, in the order of the input', async () => {
  const ended = await reins(['audit', write('a.gz', gzipSync(LOG)), '-', '--json'], {
    input: jsonl(healthyRun({ id: 'piped' })),
  });
  expect(ended).toMatchObject({ code: 0, stderr: '' });
  expect(linesOf(ended)).toMatchObject([
    { id: 'fine', toolCalls: 1, stoppedBy: null, fired: [], savedTokens: 0 },
    { id: 'stuck', toolCalls: 12, stoppedBy: expect.any(String), savedUsd: null },
    { id: 'piped' },
  ]);
}, 30_000);

test('--summary gives the totals of the lines, at the price that the guards file names', async () => {
  const command = ['audit', write('c.jsonl', LOG), '--guards', write('priced.yaml', 'guards: {}\npricedAs: gpt-4o')];
  const [fine, stuck] = linesOf(await reins([...command, '--json']));
  const [summary, ...more] = linesOf(await reins([...command, '--json', '--summary']));
  expect(more).toEqual([]);
  expect(fine.costUsd).toBeGreaterThan(0);
  expect(summary.costUsd).toBeCloseTo(fine.costUsd + stuck.costUsd, 9);
  expect(summary).toMatchObject({ runs: 2, stopped: 1, spending: { estimatedUsd: summary.costUsd } });
  expect((await reins([...command, '--summary'])).stdout).toMatch(/^\$[\d.]+ spent.*track results/s);
});

test('sums up for a reader, and says which guard could not judge', async () => {
  const guards = write('guards.yaml', 'max-steps: { limit: 2 }\nbudget: { usd: 1 }');
  const { stdout, stderr } = await reins(['audit', write('b.jsonl', LOG), '--guards', guards]);
  expect(stdout).toMatch(/Where is parcel P-7\? .* no price {2}max-steps stops it at step 3.*\n {2}stuck/);
  expect(stdout).toContain('1 of 2 runs would have been stopped (max-steps 1)');
  expect(stderr).toBe('budget could not judge the dollars of 2 runs with no known price.\n');
}, 30_000);

test('names what it cannot read, audits the rest and exits with 2', async () => {
  const ended = await reins([
    'audit',
    'absent.json',
    write('c.csv', 'a,b'),
    write('d.jsonl', `oops\n${LOG}`),
    '--json',
  ]);
  expect(ended.code).toBe(2);
  expect(ended.stderr).toMatch(/absent.json cannot be read.*\n.*c.csv is not in a known format.*\n.*d.jsonl, line 1/);
  expect(linesOf(ended)).toHaveLength(2);
}, 30_000);

test('reads the logs in a folder, and prices them as it is told', async () => {
  const folder = path('night');
  mkdirSync(join(folder, 'deep'), { recursive: true });
  writeFileSync(join(folder, 'deep/a.jsonl'), LOG);
  writeFileSync(join(folder, 'notes.txt'), 'hello');
  mkdirSync(join(folder, 'not-a.log'));
  symlinkSync('deep', join(folder, 'latest'));
  symlinkSync('deep/a.jsonl', join(folder, 'latest.jsonl'));
  symlinkSync('..', join(folder, 'deep/up'));
  const ended = await reins(['audit', folder, '--priced-as', 'gpt-4o', '--json']);
  expect(ended).toMatchObject({ code: 0, stderr: `note: Not read as logs: ${join(folder, 'notes.txt')}.\n` });
  expect(linesOf(ended)).toMatchObject(Array(2).fill({ task: 'Where is parcel P-7?', costUsd: expect.any(Number) }));
  const mistyped = await reins(['audit', folder, '--priced-as', 'gtp-4o']);
  expect(mistyped).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean "gpt-4o"?') });
}, 30_000);

test("the steps that a fork shares with its parent are paid once, and each run has its file's name", async () => {
  const [parent, fork] = [path('parent.jsonl'), path('fork.jsonl')];
  await reins(['run', 'missing-order', '--log', parent]);
  await reins(['run', parent, '--fork', '3', '--result', '2=Shipped', '--log', fork]);
  const audit = async (...logs) => linesOf(await reins(['audit', ...logs, '--json']));
  const [[alone], [first, second], reversed] = [
    await audit(fork),
    await audit(parent, fork),
    await audit(fork, parent),
  ];
  expect([first.id, second.id]).toEqual([`${parent}#1`, `${fork}#1`]);
  expect(second.tokens).toBeLessThan(alone.tokens);
  expect(second).toMatchObject({ sharedSteps: 2, steps: alone.steps - 2, toolCalls: alone.toolCalls - 2 });
  expect(reversed[0].tokens + reversed[1].tokens).toBe(first.tokens + second.tokens);
}, 30_000);
