#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '../core/errors';
import { releaseLocks } from './lock';
import { program } from './program';
import { clearStatus, complain } from './terminal';

// Commander's own default command would take a mistyped command for an argument of `serve`, and suggest nothing.
const given = process.argv.slice(2);
const isServe = given[0] === undefined || given[0].startsWith('--port');

try {
  await program.parseAsync(isServe ? ['serve', ...given] : given, { from: 'user' });
} catch (error) {
  if (error instanceof InputError) complain(error.message);
  else if (!(error instanceof CommanderError)) complain(String(error instanceof Error ? error.stack : error));
  // Never process.exit(), which would cut off output that is still on its way down a pipe.
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
releaseLocks();
clearStatus();
