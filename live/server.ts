import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, openSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../lib/core/errors';
import { CACHE, findServer } from './setup';

const START_MS = 120_000;
const LOG = join(CACHE, 'server.log');

/** Ended when this process ends. */
export const started: ChildProcess[] = [];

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

/** Starts llama.cpp on loopback, and gives its origin. */
export async function startServer(own: Record<string, string | number>): Promise<string> {
  mkdirSync(CACHE, { recursive: true });
  const program = findServer();
  const port = await freePort();
  const settings = {
    '--host': '127.0.0.1',
    '--port': port,
    '--threads': 1,
    '--parallel': 1,
    '--ctx-size': 4096,
    ...own,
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
