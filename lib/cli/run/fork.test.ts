import { expect, it } from 'vitest';
import { builtCommand, lookUp } from '../testing/command';

const { reins, runJson, write, read } = builtCommand();
const vague = {
  task: 'Find order A-1.',
  model: { behaviour: 'stubborn' },
  tools: [{ ...lookUp, responses: [{ error: 'Error' }] }],
};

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

it('answers a real call that the original had already made from its record', async () => {
  const { responses: _responses, ...declared } = lookUp;
  const tools = [{ ...declared, code: 'return "It has shipped."' }];
  const parent = await runJson([write('real.json', { task: 'Find order A-1.', tools }), '--log', 'real.jsonl']);
  const fork = ['real.jsonl', '--fork', '1', '--log', 'again.jsonl'];
  expect((await reins(['run', ...fork])).stderr).toContain('add --live');
  expect((await runJson([...fork, '--live'])).result.answer).toBe(parent.result.answer);
  expect(read('real.jsonl')).toContain('"call-started"');
  expect(read('again.jsonl')).not.toContain('"call-started"');
});
