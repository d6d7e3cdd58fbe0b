import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { WORKERS } from '../scripts/build/bundles';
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

/** What the worker loads to start, and what it adds to price and count a scenario's first run. */
async function workerScripts(): Promise<{ atStart: Uint8Array[]; forRun: Uint8Array[] }> {
  const { metafile, outputFiles } = await build({ ...WORKERS, write: false, metafile: true });
  const outputs = Object.entries(metafile.outputs);
  const loadedBy = (entry: RegExp) => {
    const paths = new Set(outputs.filter(([, { entryPoint = '' }]) => entry.test(entryPoint)).map(([path]) => path));
    for (const path of paths) {
      for (const each of metafile.outputs[path]?.imports ?? [])
        if (each.kind === 'import-statement') paths.add(each.path);
    }
    return outputFiles.filter((file) => [...paths].some((path) => file.path.endsWith(join(path))));
  };
  const atStart = loadedBy(/lib\/worker\/worker\.ts$/);
  const forRun = loadedBy(/GptEncoding|o200k_base|genai-prices|lib\/cost\/price/).filter(
    (file) => !atStart.includes(file),
  );
  return { atStart: atStart.map(({ contents }) => contents), forRun: forRun.map(({ contents }) => contents) };
}

export async function benchFirstLoad(): Promise<Figure[]> {
  run('npm', ['run', '--silent', 'build']);
  const { atStart, forRun } = await workerScripts();
  return [
    { name: 'First-load JavaScript, gzipped', value: gzippedKilobytes(pageScripts()), unit: 'kB', atMost: 220 },
    { name: 'Later, in the worker: the engine', value: gzippedKilobytes(atStart), unit: 'kB' },
    {
      name: 'Later, in the worker: the default vocabulary and the prices',
      value: gzippedKilobytes(forRun),
      unit: 'kB',
    },
  ];
}
