import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';

const PROSE = /^ +(?:description|price_comments): (?:".*"|'.*'|`[^`]*`),\n/gm;

/** The price table's notes on each model are a third of it, and Reins shows none of them. */
export const leanPrices: Plugin = {
  name: 'lean-prices',
  setup({ onLoad }) {
    onLoad({ filter: /genai-prices[\\/]dist[\\/]index\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(PROSE, ''),
    }));
  },
};
