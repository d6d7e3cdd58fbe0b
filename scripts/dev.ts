// The page with hot reloading. The workers are rebuilt on each change, and take effect when the page is reloaded.
import { spawn } from 'node:child_process';
import { context } from 'esbuild';
import { WORKERS } from './build/bundles';
import { NEXT, nextSettings, resetPublicFiles } from './build/page';

resetPublicFiles();
const workers = await context({ ...WORKERS, minify: false, sourcemap: true });
await workers.watch();
spawn(process.execPath, [NEXT, 'dev', '--hostname', '127.0.0.1', ...process.argv.slice(2)], {
  env: { ...process.env, ...nextSettings('dev') },
  stdio: 'inherit',
}).on('exit', (status) => process.exit(status ?? 1));
