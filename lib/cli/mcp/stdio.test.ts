import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { stringifyJson } from '../../core/json';
import { writeFragment } from '../../scenario/link';
import { builtCommand, until } from '../testing/command';
import { STUBBORN_SERVER } from './testing/server';

const { path, read, write, start, reins, runJson } = builtCommand();
const env = { HELP_KEY: 'hk-Zq7wT4pLx9Rb', OTHER_KEY: 'other-1234567' };
const mcp = { command: [process.execPath, write('server.cjs', STUBBORN_SERVER)], env: ['HELP_KEY'] };
const calling = (tool, more = {}) => ({
  task: 'Look around.',
  model: { plan: [{ tool, arguments: { n: 9007199254740993n } }] },
  tools: [{ name: 'everything', mcp: { ...mcp, all: true, trustLevels: true } }],
  ...more,
});
const save = (input) => write('stdio.json', stringifyJson(input));

/** An orphan that has ended may stay listed as a zombie for a while. */
function allEnded() {
  const pids = read('pids').match(/\d+/g).join();
  return until(() => !/^ *[^Z\s]/m.test(spawnSync('ps', ['-o', 'stat=', '-p', pids]).stdout.toString()));
}

beforeEach(() => rmSync(path('pids'), { force: true }));

test('nothing starts without --live, from a link, or for lint', async () => {
  const variants = [{ name: 'b', set: { 'tools.everything.mcp.command': ['other', 'two words'] } }];
  const input = calling('look', { variants });
  const link = `#${await writeFragment({ input }, () => undefined)}`;
  const shown = await reins(['tune', save(input)], { env });
  expect(shown.code).toBe(2);
  for (const told of ['server.cjs', 'other "two words"', 'HELP_KEY', '--live']) expect(shown.stderr).toContain(told);
  expect((await reins(['run', 'stdio.json'], { env })).code).toBe(2);
  for (const command of ['run', 'tune'])
    expect((await reins([command, link, '--live'], { env })).stderr).toContain('never starts a program');
  expect((await reins(['lint', 'stdio.json'], { env })).code).toBe(0);
  expect((await reins(['run', 'stdio.json', '--live'])).stderr).toContain('needs HELP_KEY to be set');
  expect(existsSync(path('pids'))).toBe(false);
});

test('it takes all the tools, passes only the named variable, hides its value, and ends the tree', async () => {
  const flags = ['--live', '--log=all.jsonl', '--set', 'tools.wipe.description=Mine.'];
  const { result } = await runJson([save(calling('look')), ...flags], { env });
  expect(result.answer).toContain('Call 1 [HELP_KEY] "n":9007199254740993');
  const { tools } = JSON.parse(read('all.jsonl').split('\n')[1]);
  expect(tools.map(({ name, description, sideEffect }) => [name, description, sideEffect])).toEqual([
    ['look', 'Look around.', 'read-only'],
    ['hang', 'Never answer.', 'read-only'],
    ['wipe', 'Mine.', 'destructive'],
  ]);
  await allEnded();
  expect((await reins(['run', '--resume', 'all.jsonl'], { env })).stderr).toContain('Nothing was started');
});

test('each run of an experiment has a server of its own', async () => {
  const tools = [{ name: 'look', sideEffect: 'read-only', mcp }];
  const input = calling('look', { tools, repeats: 2, expect: { answerHas: ['Call 1'] } });
  expect((await reins(['tune', save(input), '--live'], { env })).code).toBe(0);
  await allEnded();
});

test.each(['SIGINT', 'SIGKILL'])('the tree ends after %s', async (signal) => {
  const { child, ended } = start(['run', save(calling('hang')), '--live'], { env });
  await until(() => existsSync(path('pids')) && read('pids').includes('!'));
  child.kill(signal);
  await ended;
  await allEnded();
});

test.each([
  [{ command: ['no-such-program'] }, 'ENOENT'],
  [{ command: [process.execPath, '-e', 'console.error("No licence.")'] }, 'No licence.'],
  [{ ...mcp, tool: 'lok' }, 'has no tool "lok". It has look, hang and wipe'],
  [{ ...mcp, env: ['HELP_KEY=secret'] }, 'never its value'],
])('a fault is named before the run: %j', async (server, said) => {
  const { code, stderr } = await reins(
    ['run', save({ task: 'Look.', tools: [{ name: 'a', mcp: server }] }), '--live'],
    { env },
  );
  expect([code, stderr]).toEqual([2, expect.stringContaining(said)]);
});
