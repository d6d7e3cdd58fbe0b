import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { BASE, SPELLED, type Token, ZERO } from './unpack-ranks';

type Halves = [first: number, second: number];

/** Low ranks compress best. */
const costOf = ([first, second]: Halves) => (first + BASE) * (second + BASE);

function halvesOf(token: string, earlier: Map<string, number>): Halves | undefined {
  let best: Halves | undefined;
  for (let cut = 1; cut < token.length; cut++) {
    const [first, second] = [earlier.get(token.slice(0, cut)), earlier.get(token.slice(cut))];
    if (first === undefined || second === undefined) continue;
    if (!best || costOf([first, second]) < costOf(best)) best = [first, second];
  }
  return best;
}

function pack(tokens: Token[]): Parameters<typeof import('./unpack-ranks').unpackRanks> {
  const earlier = new Map<string, number>();
  const spelled: Token[] = [];
  const pairs = tokens.map((token, rank): Halves => {
    const halves = typeof token === 'string' && halvesOf(token, earlier);
    if (typeof token === 'string') earlier.set(token, rank);
    if (!halves) spelled.push(token);
    return halves || [SPELLED, 0];
  });
  const row = (half: 0 | 1, unit: number) =>
    pairs.map((pair) => String.fromCharCode(ZERO + (Math.floor(pair[half] / unit) % BASE))).join('');
  return [([0, 1] as const).flatMap((half) => [BASE ** 2, BASE, 1].map((unit) => row(half, unit))).join(''), spelled];
}

/** By path. The command and the workers hold the same vocabularies, and packing one takes a second. */
const packedFiles = new Map<string, ReturnType<typeof pack>>();

/**
 * The vocabulary is most of what a first visit downloads. Nearly every token is two earlier ones joined, and a list
 * of those pairs gzips a fifth smaller than their text.
 */
export const packedRanks: Plugin = {
  name: 'packed-ranks',
  setup({ onLoad }) {
    onLoad({ filter: /gpt-tokenizer[\\/]esm[\\/]bpeRanks[\\/]\w+\.js$/ }, async ({ path }) => {
      const packed = packedFiles.get(path) ?? pack((await import(pathToFileURL(path).href)).default);
      packedFiles.set(path, packed);
      const contents = `import { unpackRanks } from './unpack-ranks'; export default unpackRanks(...${JSON.stringify(packed)});`;
      return { contents, resolveDir: 'scripts/build' };
    });
  },
};
