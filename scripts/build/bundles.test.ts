import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { BUNDLED_TOKENIZERS } from '../../lib/cost/tokenizer-names';
import { WORKERS } from './bundles';

async function shipped(source) {
  const [{ text }] = (await build({ ...WORKERS, entryPoints: [source], write: false })).outputFiles;
  return { text, exports: await import(`data:text/javascript;base64,${Buffer.from(text).toString('base64')}`) };
}

it.each(BUNDLED_TOKENIZERS)(
  'ships %s packed, with every token at its rank',
  async (name) => {
    const source = `gpt-tokenizer/bpeRanks/${name}`;
    const { text, exports } = await shipped(source);
    const original = JSON.stringify((await import(source)).default);
    expect(JSON.stringify(exports.default) === original).toBe(true);
    expect(gzipSync(text).length).toBeLessThan(gzipSync(original).length * 0.85);
  },
  30_000,
);

it('ships the price table whole but for its prose', async () => {
  const source = '@pydantic/genai-prices';
  const tableOf = async ({ waitForUpdate }) =>
    JSON.stringify(await waitForUpdate(), (key, value) =>
      /^(description|price_comments)$/.test(key) ? undefined : value,
    );
  const { text, exports } = await shipped(source);
  const table = await tableOf(exports);
  expect(table).toContain('gpt-4o');
  expect(table === (await tableOf(await import(source)))).toBe(true);
  expect(text).not.toContain('Fastest, most cost-effective');
});
