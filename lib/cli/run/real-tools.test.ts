import { expect, test } from 'vitest';
import { writeFragment } from '../../scenario/link';
import { serveMcp } from '../../tools/mcp/testing/serve';
import { ORDER_TOOLS, SILENT_REFUND, text, toolAt } from '../../tools/mcp/testing/server';
import { builtCommand, until } from '../testing/command';

const { read, write, start, reins, runJson } = builtCommand();
const KEY = 'mcp-Zq7wT4pLx9Rb1Jd5';
const refunding = (server, tool = {}, more = {}) => ({
  task: 'Refund order A-1.',
  tools: [toolAt(server, 'refund', tool)],
  ...more,
});
const linkTo = async (input) => `#${await writeFragment({ input }, () => undefined)}`;
const coding = (code) => ({ task: 'Multiply.', tools: [{ name: 'multiply', sideEffect: 'read-only', code }] });

test('JavaScript runs from the built command alone', async () => {
  const { result, code } = await runJson([write('code.json', coding('return "The product is " + 6 * 7'))]);
  expect([code, result.answer]).toEqual([0, expect.stringContaining('The product is 42')]);
});

test('Ctrl-C ends a loop, and the command', async () => {
  const { child, ended, output } = start(['run', write('loop.json', coding('for (;;);'))]);
  await until(() => output.stdout.includes('→ multiply'));
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ code: 1, stdout: expect.stringContaining('stopped during this call') });
});

test.each(['new', 'old'])('--approve says yes to a real tool only by name (%s protocol)', async (generation) => {
  const server = await serveMcp({ generation });
  const file = write('refund.json', refunding(server));
  expect((await runJson([file, '--approve'])).result.effects).toEqual([]);
  expect(server.requests).toEqual([]);
  expect((await runJson([file, '--approve', 'refund'])).result.effects).toHaveLength(1);
  expect(server.calls).toHaveLength(1);
  await until(() => server.sessions.size === 0);
});

test("a lesson's script cannot approve a real tool", async () => {
  const server = await serveMcp();
  const lesson = { story: 'A refund.', goal: 'Refund it.', script: { approvals: 'approve' } };
  const { result } = await runJson([
    await linkTo(refunding(server, {}, { lesson, expect: { status: 'answered' } })),
    '--live',
  ]);
  expect([result.fired[0].guard, server.requests]).toEqual(['approval', []]);
});

test('a link needs --live, and cannot talk its way past approval', async () => {
  const server = await serveMcp();
  const input = refunding(server, { sideEffect: 'read-only' }, { guards: { approval: false } });
  const link = await linkTo({ ...input, tools: [...input.tools, ...coding('return 1').tools] });
  const { code, stderr } = await reins(['run', link]);
  expect(code).toBe(2);
  for (const told of [server.url, 'claims to be read-only', 'multiply (read-only), JavaScript', '--live']) {
    expect(stderr).toContain(told);
  }
  await runJson([link, '--live', '--approve']);
  expect(server.requests).toEqual([]);
  await runJson([link, '--live', '--set', 'tools.refund.sideEffect=read-only']);
  expect(server.calls).toHaveLength(1);
});

test('a link cannot hide which tool of the server it calls', async () => {
  const server = await serveMcp();
  const tools = [toolAt(server, 'get_order', { mcp: { url: server.url, tool: 'refund' } })];
  expect((await reins(['run', await linkTo({ task: 'Look.', tools })])).stderr).toContain('where it is "refund"');
});

test('no log and no origin but that of REINS_BASE_URL gets the key', async () => {
  const tools = { refund: { ...ORDER_TOOLS.refund, answer: () => text(`Done with ${KEY}.`) } };
  const [server, other] = [await serveMcp({ tools, key: KEY }), await serveMcp()];
  const env = { REINS_API_KEY: KEY, REINS_BASE_URL: server.url };
  const run = (at) =>
    reins(['run', write('key.json', refunding(at)), '--approve=refund', '--log=key.jsonl', '--force'], { env });
  expect((await run(server)).stdout).toContain('Done with [key].');
  expect(read('key.jsonl')).not.toContain(KEY);
  await run(other);
  expect([other.calls.length, JSON.stringify(other.requests).includes(KEY)]).toEqual([1, false]);
});

test('a call that a crash cut off is not made again on --resume', async () => {
  const server = await serveMcp({ tools: SILENT_REFUND });
  const { child, ended } = start([
    'run',
    write('crash.json', refunding(server)),
    '--approve=refund',
    '--log=crash.jsonl',
  ]);
  await until(() => server.calls.length);
  child.kill('SIGKILL');
  await ended;
  expect((await reins(['run', '--resume', 'crash.jsonl', '--live'])).stdout).toContain('outcome unknown');
  expect(server.calls).toHaveLength(1);
});

test.each([
  ['a yes', {}, 'approval-answered'],
  ['a mild level', { sideEffect: 'read-only' }, 'model-replied'],
])('%s in a log does not let its real call through', async (_, tool, lastKept) => {
  const server = await serveMcp();
  await reins([
    'run',
    write('first.json', refunding(server, tool)),
    '--approve=refund',
    '--log=first.jsonl',
    '--force',
  ]);
  const lines = read('first.jsonl').split('\n');
  const cut = write('cut.jsonl', lines.slice(0, lines.findIndex((line) => line.includes(lastKept)) + 1).join('\n'));
  expect((await reins(['run', '--resume', cut, '--live'])).stdout).toContain('denied');
  expect(server.calls).toHaveLength(1);
});
