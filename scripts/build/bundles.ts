import { rmSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { tokenizerStubs } from '../tokenizer-stubs';

/** Each dynamic import becomes a file of its own, so a run loads only what it uses. */
const SPLIT = {
  bundle: true,
  splitting: true,
  format: 'esm',
  minify: true,
  chunkNames: 'chunks/[name]-[hash]',
  plugins: [tokenizerStubs],
  logLevel: 'warning',
} satisfies BuildOptions;

export const WORKERS = {
  ...SPLIT,
  entryPoints: { engine: 'lib/worker/worker.ts', editor: 'monaco-editor/editor/editor.worker.js' },
  outdir: 'public/workers',
  target: 'es2022',
} satisfies BuildOptions;

export async function bundleForNode(entryPoints: Record<string, string>, outdir: string): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  await build({
    ...SPLIT,
    entryPoints,
    outdir,
    platform: 'node',
    target: 'node20',
    // Bundled CommonJS packages still require Node's own modules.
    banner: { js: "import{createRequire as requireFrom}from'node:module';const require=requireFrom(import.meta.url);" },
  });
}

export const buildCli = (outdir: string) => bundleForNode({ reins: 'lib/cli/main.ts' }, outdir);
