import { expect, it } from 'vitest';
import { builtCommand, lookUp } from '../testing/command';

const { reins, runJson, write, read } = builtCommand();
const vague = {
  task: 'Find order A-1.',
  model: { behaviour: 'stubborn' },
  tools: [{ ...lookUp, responses: [{ error: 'Error' }] }],
};

it('lints to words and to JSON, and a fix given to --set clears its finding', async () => {
  const file = write('vague.json', vague);
  expect(await reins(['lint', file])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Its error gives no cause'),
  });
  const warnings = async (...args) =>
    JSON.parse((await reins(['lint', file, '--json', ...args])).stdout).findings.filter(
      ({ level }) => level === 'warning',
    );
  const [{ path, fix }] = await warnings();
  expect([path, fix.before]).toEqual(['tools.get_order.responses.0.error', 'Error']);
  expect(await warnings('--set', `${path}=${fix.after}`)).toEqual([]);
  expect((await reins(['lint', write('bad.json', { tools: 3 })])).code).toBe(2);
});

it('offers no fix for what a lesson locks', async () => {
  const lesson = { story: 'A story.', goal: 'A goal.', locked: ['system'] };
  const { stdout } = await reins([
    'lint',
    write('lesson.json', { ...vague, lesson, expect: { maxSteps: 3 } }),
    '--json',
  ]);
  for (const { path, fix } of JSON.parse(stdout).findings) expect(fix === null).toBe(path === 'system');
  expect(stdout).toContain('"fix":null');
});

it('forks a log with another result, and leaves that log as it was', async () => {
  const parent = await runJson([write('vague.json', vague), '--log', 'parent.jsonl']);
  const before = read('parent.jsonl');
  const fork = ['parent.jsonl', '--fork', '3'];
  const { result } = await runJson([
    ...fork,
    '--result',
    '2=It is in Leeds.',
    '--set',
    'system=Be brief.',
    '--log',
    'fork.jsonl',
  ]);
  expect([parent.result.status, result.status, result.steps]).toEqual(['stopped', 'answered', 3]);
  expect(result.answer).toContain('Leeds');
  expect(read('fork.jsonl')).toContain('"run-forked"');
  expect((await runJson(fork)).result.costUsd).toBe(parent.result.costUsd);
  for (const bad of [
    ['--log', 'parent.jsonl'],
    ['--result', 'text'],
    ['--error', '3=x'],
  ]) {
    expect((await reins(['run', ...fork, ...bad])).code).toBe(2);
  }
  expect(read('parent.jsonl')).toBe(before);
});
