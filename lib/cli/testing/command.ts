import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { buildCli } from '../../../scripts/build/bundles';

/** Makes the process take its pipes for a terminal. */
export const AS_TERMINAL = `for (const stream of [process.stdin, process.stdout, process.stderr])
  Object.assign(stream, { isTTY: true, hasColors: () => true, getColorDepth: () => 8 });
// A terminal that is not being read does not keep a process alive, as a pipe does.
process.stdin.on('pause', () => process.stdin.unref()).on('resume', () => process.stdin.ref());`;

export const lookUp = {
  name: 'get_order',
  description: 'Fetch one order by its id.',
  sideEffect: 'read-only',
  parameters: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
  responses: [{ result: 'Order {{id}} has shipped.' }],
};

export const refund = { ...lookUp, name: 'refund', description: 'Refund an order.', sideEffect: 'destructive' };

/** A scenario for the model behind a fake server. */
export function liveScenario(server, { model, ...rest } = {}) {
  const real = { provider: 'openai-compatible', id: 'fake-model', baseUrl: server.url, price: { input: 2, output: 8 } };
  return { task: 'Look at order A-1.', tools: [lookUp], model: { ...real, ...model }, ...rest };
}

/** Builds the command for one test file, and runs it as a process in a folder of its own with no keys set. */
export function builtCommand() {
  const folder = mkdtempSync(join(tmpdir(), 'reins-'));
  const path = (name) => join(folder, name);
  const read = (name) => readFileSync(path(name), 'utf8');
  function write(name, content) {
    writeFileSync(
      path(name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
    return name;
  }
  beforeAll(() => {
    write('package.json', { type: 'module' });
    return buildCli(path('dist'));
  }, 60_000);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  function start(args, { env, preload = '' } = {}) {
    const first = ['--import', `data:text/javascript,${encodeURIComponent(preload)}`];
    const child = spawn(process.execPath, [...first, path('dist/reins.js'), ...args], {
      cwd: folder,
      env: { HOME: folder, ...env },
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    child.stdin.on('error', () => {});
    let seen = 0;
    async function type(prompt, keys) {
      await until(() => output.stderr.includes(prompt, seen));
      seen = output.stderr.length;
      child.stdin.write(keys);
    }
    return { child, output, type, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
  }

  function reins(args, { input, ...options } = {}) {
    const { child, ended } = start(args, options);
    child.stdin.end(input);
    return ended;
  }

  async function runJson(args, options) {
    const ended = await reins(['run', ...args, '--json'], options);
    if (!ended.stdout) throw new Error(ended.stderr);
    return { ...ended, result: JSON.parse(ended.stdout) };
  }

  return { path, read, write, start, reins, runJson };
}

export const until = (holds) => vi.waitUntil(holds, { timeout: 30_000, interval: 10 });
