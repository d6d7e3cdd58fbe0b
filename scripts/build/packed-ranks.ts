import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';

/** Hardly any token holds it. */
const SEPARATOR = '\x7f';

const isPlain = (token: string | number[]) => typeof token === 'string' && !token.includes(SEPARATOR);

/** Ships a vocabulary as one string. As a list of 200,000 literals it is larger, and far slower to compile. */
export const packedRanks: Plugin = {
  name: 'packed-ranks',
  setup({ onLoad }) {
    onLoad({ filter: /gpt-tokenizer[\\/]esm[\\/]bpeRanks[\\/]\w+\.js$/ }, async ({ path }) => {
      const ranks: (string | number[])[] = (await import(pathToFileURL(path).href)).default;
      const plain = ranks.map((token) => (isPlain(token) ? token : '')).join(SEPARATOR);
      const others = Object.fromEntries([...ranks.entries()].filter(([, token]) => !isPlain(token)));
      const [text, separator, rest] = [plain, SEPARATOR, others].map((value) => JSON.stringify(value));
      return { contents: `export default Object.assign(${text}.split(${separator}), ${rest});` };
    });
  },
};
