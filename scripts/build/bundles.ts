import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { tokenizerStubs } from '../tokenizer-stubs';
import { leanPrices } from './lean-prices';
import { packedRanks } from './packed-ranks';

/** The provider packages import the whole of zod, and with it its messages in dozens of languages. */
const zodInEnglish: Plugin = {
  name: 'zod-in-english',
  setup({ onLoad }) {
    onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js'",
    }));
  },
};

/** Zod keeps its settings on `globalThis`, where ours would become those of the program that imports the library. */
const zodKeptApart: Plugin = {
  name: 'zod-kept-apart',
  setup({ onLoad }) {
    onLoad({ filter: /zod[\\/]v4[\\/]core[\\/](core|registries)\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('__zod_global', '__reins_zod_global'),
    }));
  },
};

/** llama.cpp is fetched only by those who run a model in the page, so it stays a file of its own. */
const llamaCppAsFiles: Plugin = {
  name: 'llama-cpp-as-files',
  setup({ onLoad }) {
    onLoad({ filter: /@wllama.*[\\/]wasm[\\/]wllama\.(wasm|js)$/ }, ({ path }) => ({
      contents: readFileSync(path),
      loader: 'file',
    }));
  },
};

/** Where in `workers/` those files go. */
export const ON_DEMAND = 'on-demand';

/** Each dynamic import becomes a file of its own, so a run loads only what it uses. */
const SPLIT = {
  bundle: true,
  splitting: true,
  format: 'esm',
  minify: true,
  charset: 'utf8',
  chunkNames: 'chunks/[name]-[hash]',
  plugins: [tokenizerStubs, zodInEnglish, zodKeptApart, packedRanks, leanPrices],
  // The sandbox carries QuickJS inside it, so there is no file to look for at run time.
  loader: { '.wasm': 'binary' },
  logLevel: 'warning',
} satisfies BuildOptions;

export const WORKERS = {
  ...SPLIT,
  entryPoints: {
    engine: 'lib/page/worker/worker.ts',
    audit: 'lib/page/worker/audit-worker.ts',
    sandbox: 'lib/page/worker/sandbox-worker.ts',
    editor: 'monaco-editor/editor/editor.worker.js',
  },
  plugins: [...SPLIT.plugins, llamaCppAsFiles],
  assetNames: `${ON_DEMAND}/[name]-[hash]`,
  outdir: 'public/workers',
  target: 'es2022',
} satisfies BuildOptions;

/** The engine as one classic script, which a sandboxed frame can load from any host. */
export const FRAMED_ENGINE = {
  ...WORKERS,
  entryPoints: { [`${ON_DEMAND}/engine`]: WORKERS.entryPoints.engine },
  splitting: false,
  format: 'iife',
  // Only a model in the page asks for it, and that needs storage, which such a frame lacks.
  logOverride: { 'empty-import-meta': 'silent' },
} satisfies BuildOptions;

/** The page asks for a worker by its release. The worker's chunks have hashed names. */
export const workerAddress = (file: string, buildId: string) =>
  file.includes('/chunks/') ? file : `${file}?v=${buildId}`;

export async function bundleForNode(entryPoints: Record<string, string>, outdir: string): Promise<void> {
  const { metafile } = await build({
    metafile: true,
    ...SPLIT,
    entryPoints,
    outdir,
    platform: 'node',
    target: 'node20',
    // The adapter has to use its user's own copy.
    external: ['ai'],
    // Bundled CommonJS packages still require Node's own modules.
    banner: { js: "import{createRequire as requireFrom}from'node:module';const require=requireFrom(import.meta.url);" },
  });
  // Old chunks go only now, so that a failed build leaves the last one working.
  const made = new Set(Object.keys(metafile.outputs).map((file) => resolve(file)));
  for (const name of readdirSync(outdir, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.js') && !made.has(resolve(outdir, name))) rmSync(join(outdir, name));
  }
}

const COMMAND = {
  reins: 'lib/cli/main.ts',
  sandbox: 'lib/cli/sandbox-thread.ts',
  'mcp-keeper': 'lib/cli/mcp/keeper.ts',
};
const LIBRARY = { index: 'lib/index.ts', 'ai-sdk': 'lib/library/ai-sdk/index.ts' };

/** The library is built with the command, so that the two share one copy of the vocabularies. */
export const buildCli = (outdir: string) => bundleForNode({ ...COMMAND, ...LIBRARY }, outdir);
