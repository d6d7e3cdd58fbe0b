import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { WORKERS } from '../scripts/build/bundles';
import { engineFiles } from '../scripts/build/prefetch';
import { run } from '../scripts/run-command';
import type { Figure } from './figure';

const gzippedKilobytes = (files: Uint8Array[]) => files.reduce((sum, file) => sum + gzipSync(file).length, 0) / 1000;

/** Script files that the page runs or preloads, less those for browsers without modules, and its inline scripts. */
function pageScripts(): Uint8Array[] {
  const html = readFileSync('out/index.html', 'utf8');
  const tags = html.match(/<script\b[^>]*>|<link\b[^>]*(as="script"|rel="modulepreload")[^>]*>/g) ?? [];
  const paths = tags.flatMap((tag) =>
    /\bnomodule\b/i.test(tag) ? [] : (/(?:src|href)="([^"?]+)/.exec(tag)?.[1] ?? []),
  );
  assert(paths.length > 0, 'out/index.html loads no scripts.');
  const inline = [...html.matchAll(/<script\b[^>]*>([\s\S]*?)<\/script>/g)].map(([, code]) => code).join('');
  return [...[...new Set(paths)].map((path) => readFileSync(join('out', path))), Buffer.from(inline)];
}

export async function benchFirstLoad(): Promise<Figure[]> {
  run('npm', ['run', '--silent', 'build']);
  const { metafile, outputFiles } = await build({ ...WORKERS, write: false, metafile: true });
  const { atStart, forRun } = engineFiles(metafile);
  const sizeOf = (paths: string[]) =>
    gzippedKilobytes(
      outputFiles.flatMap(({ path, contents }) => (paths.some((each) => resolve(each) === path) ? [contents] : [])),
    );
  return [
    { name: 'First-load JavaScript, gzipped', value: gzippedKilobytes(pageScripts()), unit: 'kB', atMost: 200 },
    { name: 'Later, in the worker: the engine', value: sizeOf(atStart), unit: 'kB' },
    {
      name: 'Later, in the worker: the default vocabulary, the prices and lint',
      value: sizeOf(forRun),
      unit: 'kB',
    },
  ];
}
