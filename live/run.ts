// Starts llama.cpp on loopback, runs the tests beside this file against it, and stops it. Arguments go to Playwright.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { InputError } from '../lib/core/errors';
import { started, startServer } from './server';
import { findModel, MODEL } from './setup';

try {
  const origin = await startServer({
    '--model': await findModel(),
    '--alias': MODEL,
    '--temp': 0,
    '--chat-template-file': 'live/chat-template.jinja',
  });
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
