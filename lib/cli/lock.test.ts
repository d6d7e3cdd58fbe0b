import { readdirSync, symlinkSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startFakeServer } from '../models/providers/testing/fake-server';
import { builtCommand, liveScenario, until } from './testing/command';

const { path, read, write, start, reins, runJson } = builtCommand();

test('a log is refused while its writer lives, even suspended, and resumes as soon as that is killed', async () => {
  const server = await startFakeServer((_, index) => (index === 0 ? { ending: 'stall' } : { text: 'Shipped.' }));
  onTestFinished(server.close);
  const file = write('order.json', liveScenario(server));
  const { child, ended } = start(['run', file, '--log', 'run.jsonl']);
  await until(() => server.requests.length === 1);
  child.kill('SIGSTOP');
  symlinkSync(path('run.jsonl'), path('latest.jsonl'));
  const before = read('run.jsonl');

  for (const args of [
    ['--resume', 'run.jsonl'],
    ['--resume', 'latest.jsonl'],
    ['--resume', 'run.jsonl', '--log', 'copy.jsonl'],
    [file, '--log', 'run.jsonl', '--force'],
  ]) {
    const { code, stderr } = await reins(['run', ...args, '--live']);
    expect([code, stderr]).toEqual([2, expect.stringContaining(`in use by process ${child.pid}`)]);
  }
  expect([read('run.jsonl'), server.requests.length]).toEqual([before, 1]);

  child.kill('SIGKILL');
  await ended;
  expect((await runJson(['--resume', 'run.jsonl', '--live'])).result.status).toBe('answered');
  expect(readdirSync(path('.')).sort()).toEqual(['latest.jsonl', 'order.json', 'run.jsonl']);
});
