// A tab or a worker is a fresh copy of the page's modules with globals of its own. So the modules are bundled once,
// and evaluated once for each. The rest of `lib` and most packages are loaded normally, and all copies share them.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';

const ROOT = resolve(import.meta.dirname, '../../..');

/** The page's own code, and the packages that use a tab's globals. */
const isCopied = (id) => /^(lib\/page|components)\//.test(id.replace(`${ROOT}/`, '')) || /^(comlink|idb)$/.test(id);

const shareTheRest = {
  name: 'share the rest',
  setup(bundler) {
    // llama.cpp needs a real browser.
    bundler.onLoad({ filter: /llama-files\.ts$/ }, () => ({ contents: 'export let createWllama;' }));
    bundler.onResolve({ filter: /./ }, ({ path, resolveDir }) => {
      const id = path.startsWith('.') ? resolve(resolveDir, path) : path.replace(/^@\//, `${ROOT}/`);
      return isCopied(id) ? undefined : { path: id, external: true };
    });
  },
};

/** Gives a function that evaluates these files afresh with the given globals, and returns all that they export. */
async function bundle(files) {
  const contents = [
    ...files.map((file) => `export * from './${file}';`),
    "export { transferHandlers } from 'comlink';",
  ];
  const { outputFiles, metafile } = await build({
    stdin: { contents: contents.join('\n'), resolveDir: ROOT },
    bundle: true,
    write: false,
    metafile: true,
    format: 'cjs',
    jsx: 'automatic',
    supported: { 'dynamic-import': false },
    plugins: [shareTheRest],
  });
  const shared = new Map();
  for (const { path } of Object.values(metafile.outputs)[0].imports) {
    shared.set(path, { __esModule: true, ...(await import(path)) });
  }
  return (globals, isUnreachable) => {
    function require(path) {
      if (isUnreachable(path)) throw new TypeError(`Failed to fetch dynamically imported module: ${path}`);
      return shared.get(path);
    }
    const module = { exports: {} };
    const scope = { ...globals, module, require };
    new Function(...Object.keys(scope), `'use strict';${outputFiles[0].text}`)(...Object.values(scope));
    // Node clones a File as a Blob, which has no name.
    module.exports.transferHandlers.set('file', {
      canHandle: (value) => value instanceof File,
      serialize: (file) => [{ blob: file.slice(), name: file.name }, []],
      deserialize: ({ blob, name }) => new File([blob], name),
    });
    return module.exports;
  };
}

const sourcesIn = (folder) =>
  readdirSync(resolve(ROOT, folder), { recursive: true })
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .map((name) => `${folder}/${name}`);

export const loadPage = await bundle([
  ...sourcesIn('lib/page/store'),
  ...sourcesIn('lib/page/storage'),
  'components/playground/run/next-steps.ts',
]);

export const loadWorker = {
  engine: await bundle(['lib/page/worker/worker.ts', 'lib/page/worker/run-api.ts']),
  audit: await bundle(['lib/page/worker/audit-worker.ts']),
};
