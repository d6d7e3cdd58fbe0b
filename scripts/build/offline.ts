import { readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { build } from 'esbuild';
import { ON_DEMAND, workerAddress } from './bundles';

/** Writes the service worker into a built page's folder, with the list of the files that the page can ask for. */
export async function buildOffline(folder: string, id: string): Promise<void> {
  const filesIn = (part: string) =>
    readdirSync(join(folder, part), { recursive: true, encoding: 'utf8' })
      .filter((name) => statSync(join(folder, part, name)).isFile())
      .map((name) => `${part}/${name.replaceAll(sep, '/')}`);
  const workers = filesIn('workers')
    .filter((file) => !file.includes(ON_DEMAND))
    .map((file) => workerAddress(file, id));
  await build({
    entryPoints: ['lib/page/worker/offline.ts'],
    outdir: folder,
    bundle: true,
    minify: true,
    target: 'es2022',
    define: { RELEASE: JSON.stringify({ id, files: [...workers, ...filesIn('_next/static'), 'icon.svg'] }) },
  });
}
