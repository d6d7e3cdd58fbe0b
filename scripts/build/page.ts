import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { scenarioJsonSchema } from '../../lib/scenario/schema';
import { run } from '../run-command';
import { FRAMED_ENGINE, WORKERS } from './bundles';
import { buildOffline } from './offline';
import { withPrefetch } from './prefetch';
import { withSecurityPolicy } from './security-policy';

const INDEX = 'out/index.html';

export const NEXT = 'node_modules/next/dist/bin/next';

/** The page adds the build's id to the workers' addresses, so a browser never pairs it with an older worker. */
export function nextSettings(buildId: string) {
  return { NEXT_TELEMETRY_DISABLED: '1', NEXT_PUBLIC_BUILD_ID: buildId };
}

export function resetPublicFiles(): void {
  rmSync(WORKERS.outdir, { recursive: true, force: true });
  mkdirSync('public', { recursive: true });
  writeFileSync('public/scenario.schema.json', `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`);
}

export async function buildPage(buildId: string): Promise<void> {
  resetPublicFiles();
  const { metafile } = await build({ ...WORKERS, metafile: true });
  await build(FRAMED_ENGINE);
  run(process.execPath, [NEXT, 'build'], { env: nextSettings(buildId) });
  for (const name of readdirSync('out', { recursive: true, encoding: 'utf8' })) {
    const file = join('out', name);
    if (file.endsWith('.ts')) rmSync(file);
    if (file.endsWith('.html')) writeFileSync(file, withSecurityPolicy(readFileSync(file, 'utf8')));
  }
  writeFileSync(INDEX, withPrefetch(readFileSync(INDEX, 'utf8'), metafile, buildId));
  await buildOffline('out', buildId);
}
