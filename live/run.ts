// Starts llama.cpp on loopback, runs the tests beside this file against it, and stops it. Arguments go to Playwright.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, openSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../lib/core/errors';
import { CACHE, findModel, findServer, MODEL } from './setup';

const START_MS = 120_000;
const LOG = join(CACHE, 'server.log');

const started: ChildProcess[] = [];

process.on('exit', () => {
  // An interrupt is what makes Playwright stop its own servers too.
  for (const child of started) child.kill('SIGINT');
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

async function startServer(program: string, model: string): Promise<string> {
  const port = await freePort();
  const settings = {
    '--model': model,
    '--alias': MODEL,
    '--host': '127.0.0.1',
    '--port': port,
    '--threads': 1,
    '--parallel': 1,
    '--ctx-size': 4096,
    '--temp': 0,
    '--chat-template-file': 'live/chat-template.jinja',
  };
  const log = openSync(LOG, 'w');
  const args = ['--jinja', '--slots', ...Object.entries(settings).flat().map(String)];
  const server = spawn(program, args, { stdio: ['ignore', log, log] });
  started.push(server);
  await once(server, 'spawn').catch(() => Promise.reject(new InputError(`${program} could not be started.`)));

  const origin = `http://127.0.0.1:${port}`;
  const giveUpAt = Date.now() + START_MS;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    const hasEnded = server.exitCode !== null || server.signalCode !== null;
    if (hasEnded || Date.now() > giveUpAt) throw new InputError(`llama-server did not come up. See ${LOG}.`);
    await sleep(200);
  }
  return origin;
}

try {
  mkdirSync(CACHE, { recursive: true });
  const origin = await startServer(findServer(), await findModel());
  const args = ['node_modules/@playwright/test/cli.js', 'test', '--config', 'live', ...process.argv.slice(2)];
  const tests = spawn(process.execPath, args, { stdio: 'inherit', env: { ...process.env, LIVE_ORIGIN: origin } });
  started.push(tests);
  const [status] = await once(tests, 'exit');
  process.exit(status ?? 1);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exit(2);
}
