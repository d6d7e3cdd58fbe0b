import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeAll, onTestFinished, vi } from 'vitest';
import { buildCli } from '../../../scripts/build/bundles';
import { runInProcess } from './in-process';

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

/** Under `node_modules`, where Vitest leaves the files as they were built. */
const PACKAGE = join(homedir(), `worker-${process.pid}`, 'node_modules', 'reins');
const PROGRAM = join(PACKAGE, 'dist', 'reins.js');
let built: Promise<void> | undefined;

async function build() {
  await buildCli(dirname(PROGRAM));
  ship('package.json', '{ "type": "module" }');
}

/** Puts a file beside the built command, as the package does. */
export function ship(name, text) {
  mkdirSync(dirname(join(PACKAGE, name)), { recursive: true });
  writeFileSync(join(PACKAGE, name), text);
}

/** Runs the built command in a folder that is the test file's own, with no keys set. */
export function builtCommand() {
  const folder = mkdtempSync(join(homedir(), 'work-'));
  const home = { HOME: homedir(), USERPROFILE: homedir() };
  const path = (name) => join(folder, name);
  const read = (name) => readFileSync(path(name), 'utf8');
  function write(name, content) {
    writeFileSync(
      path(name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
    return name;
  }
  beforeAll(() => (built ??= build()), 60_000);

  function start(args, { env, preload = '' } = {}) {
    const first = ['--import', `data:text/javascript,${encodeURIComponent(preload)}`];
    const child = spawn(process.execPath, [...first, PROGRAM, ...args], {
      cwd: folder,
      env: { ...home, ...env },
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

  /** A real process, which can be given standard input, a preload, another home or Node's own options. */
  function spawned(args, { input, ...options } = {}) {
    const { child, ended } = start(args, options);
    child.stdin.end(input);
    return ended;
  }

  /** In this process, unless it reads standard input or has a preload. */
  function reins(args, options = {}) {
    if (args.includes('-') || options.input || options.preload) return spawned(args, options);
    return runInProcess(PROGRAM, args, { cwd: folder, env: { ...home, ...options.env } });
  }

  async function runJson(args, options) {
    const ended = await reins(['run', ...args, '--json'], options);
    if (!ended.stdout) throw new Error(ended.stderr);
    return { ...ended, result: JSON.parse(ended.stdout) };
  }

  return { path, read, write, start, spawned, reins, runJson };
}

export const until = (holds) => vi.waitUntil(holds, { timeout: 30_000, interval: 10 });
