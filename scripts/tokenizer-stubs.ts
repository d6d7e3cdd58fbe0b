import type { Plugin } from 'esbuild';

/** What the tokenizer classes of @xenova/transformers import and never use when they count. */
const STUBS: Record<string, string> = {
  fs: 'export default {}',
  path: 'export default {}',
  url: 'export default {}',
  '@huggingface/jinja': 'export class Template {}',
  'backends/onnx.js': 'export const ONNX = { env: {}, Tensor: class {} }',
};

/** Lets @xenova/transformers be bundled for a worker or for Node, without ONNX or the file system. */
export const tokenizerStubs: Plugin = {
  name: 'tokenizer-stubs',
  setup(build) {
    build.onResolve({ filter: /^(fs|path|url|@huggingface\/jinja)$|backends\/onnx\.js$/ }, ({ path, importer }) =>
      /@xenova[\\/]transformers/.test(importer)
        ? { path: path.replace(/^\.+\//, ''), namespace: 'tokenizer-stub' }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'tokenizer-stub' }, ({ path }) => ({ contents: STUBS[path] }));
  },
};
