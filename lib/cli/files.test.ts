// What the command reads and writes, through the whole command.
import { appendFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { LIMITS, MEGABYTE } from '../core/limits';
import { builtCommand, lookUp } from './testing/command';

vi.setConfig({ testTimeout: 60_000 });
const { reins, runJson, read, write, path } = builtCommand();
const plain = { task: 'Look at order A-1.', tools: [lookUp] };
const refusal = (words) => ({ code: 2, stderr: expect.stringMatching(words) });
const asUtf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test('--log replaces a file only with --force', async () => {
  const args = ['run', write('plain.json', plain), '--log', write('kept.jsonl', 'paid for')];
  expect(await reins(args)).toMatchObject(refusal(/--resume kept.jsonl.*--force/));
  expect(read('kept.jsonl')).toBe('paid for');
  expect((await reins([...args, '--force'])).code).toBe(0);
  expect(read('kept.jsonl')).toContain('run-ended');
  expect(await reins(['run', 'plain.json', '--log', 'plain.json', '--force'])).toMatchObject(refusal(/the scenario/));
});

test.each(['--csv', '--junit'])('%s replaces its own report, and another file only with --force', async (flag) => {
  const args = ['tune', write('plain.json', plain), flag, write('notes', 'mine')];
  expect(await reins(args)).toMatchObject(refusal(/--force/));
  expect(read('notes')).toBe('mine');
  expect((await reins([...args, '--force'])).code).toBe(0);
  expect((await reins(args)).code).toBe(0);
  expect(read('notes')).toContain('Look at order A-1.');
});

test('a log that was cut in any line resumes to the same end', async () => {
  const { result } = await runJson([write('plain.json', plain), '--log', 'whole.jsonl']);
  const lines = read('whole.jsonl').trim().split('\n');
  for (const count of [2, 7, lines.length]) {
    const resumed = await runJson(['--resume', write('cut.jsonl', lines.slice(0, count).join('\n').slice(0, -9))]);
    expect(resumed.stderr).toContain(`its last line, ${count}, was cut short`);
    expect(resumed.result).toMatchObject({ status: 'answered', answer: result.answer, toolCalls: 1 });
    expect((await reins(['audit', 'cut.jsonl'])).code).toBe(0);
  }
});

test("a run log past the limit for others' logs is still forked and audited", async () => {
  await runJson([write('plain.json', plain), '--log', 'large.jsonl']);
  appendFileSync(path('large.jsonl'), Buffer.alloc(LIMITS.logBytes, `${' '.repeat(MEGABYTE)}\n`));
  expect((await runJson(['large.jsonl', '--fork', '2'])).result.status).toBe('answered');
  expect((await reins(['audit', 'large.jsonl'])).code).toBe(0);
});

test('every kind of file may be as Windows saved it', async () => {
  const scenario = write('wide.json', asUtf16(JSON.stringify({ ...plain, name: '订单' })));
  expect((await reins(['run', scenario, '--log', 'wide.jsonl'])).stdout).toContain('订单');
  const log = write('wide.jsonl', asUtf16(read('wide.jsonl')));
  expect((await reins(['run', log, '--fork', '2'])).stdout).toContain('订单');
  const audited = await reins(['audit', log, '--json', '--guards', write('guards.yaml', asUtf16('repeat: true'))]);
  expect(JSON.parse(audited.stdout)).toMatchObject({ steps: 2, toolCalls: 1 });

  const request = { api: 'openai-chat', model: 'gpt-4o', request: { messages: [{ role: 'user', content: 'Hello' }] } };
  expect((await reins(['estimate', '-', '--json'], { input: asUtf16(JSON.stringify(request)) })).stdout).toContain(
    '"input":8',
  );

  const cases = write('cases.csv', Buffer.from('task\r\nRefund \x8020 for the caf\xe9\r\n', 'latin1'));
  expect((await reins(['tune', scenario, '--cases', cases, '--csv', 'wide.csv'])).stderr).toContain('windows-1252');
  expect(read('wide.csv')).toContain('Refund €20 for the café');
});
