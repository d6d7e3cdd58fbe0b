#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';

const program = new Command('reins');
program
  .command('serve', { isDefault: true })
  .option('--port <number>', 'the port', Number)
  .action(async ({ port }) => {
    const { serve } = await import('./commands/serve');
    await serve(fileURLToPath(new URL('../out', import.meta.url)), port);
  });
await program.parseAsync();
