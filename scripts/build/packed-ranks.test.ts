import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { BUNDLED_TOKENIZERS } from '../../lib/cost/tokenizer-names';
import { WORKERS } from './bundles';

it.each(BUNDLED_TOKENIZERS)('ships %s packed, with every token at its rank', async (name) => {
  const source = `gpt-tokenizer/bpeRanks/${name}`;
  const [{ text }] = (await build({ ...WORKERS, entryPoints: [source], write: false })).outputFiles;
  const shipped = (await import(`data:text/javascript;base64,${Buffer.from(text).toString('base64')}`)).default;
  const original = JSON.stringify((await import(source)).default);
  expect(JSON.stringify(shipped) === original).toBe(true);
  expect(text.length).toBeLessThan(original.length);
});
