import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, it, vi } from 'vitest';
import { InputError } from '../core/errors';
import { base64Of, noVocabulary } from './testing/fixtures';
import { makeSmallVocabulary } from './testing/small-vocabulary';
import { forgetTokenizer, loadTokenizer } from './tokenizer';
import { BUNDLED_TOKENIZERS, nearestTokenizer } from './tokenizer-names';

const bundled = await loadTokenizer('o200k_base', noVocabulary);
const small = await loadTokenizer('file:small', async () => makeSmallVocabulary());
const fromJson = (name: string, json: object) => loadTokenizer(`file:${name}`, async () => JSON.stringify(json));

describe.each([bundled, small])('$name', ({ count, pieces }) => {
  it('gives one piece a token, and the pieces join back to the text', () => {
    const property = fc.property(fc.string({ unit: 'binary', maxLength: 60 }), (text) => {
      expect(pieces(text).join('')).toBe(text);
      expect(pieces(text)).toHaveLength(count(text));
    });
    fc.assert(property, { seed: 1 });
  });

  it.each([
    ['a special token', '<|endoftext|> and <|end|>'],
    ['half a surrogate pair', 'a\ud83d b'],
    ['emoji across a cut', `a${'👩'.repeat(3000)}`],
    ['Chinese without punctuation', '订单不存在'.repeat(400)],
    ['base64', base64Of(6000)],
  ])('counts and shows %s', (_, text) => {
    expect(pieces(text).join('')).toBe(text);
    expect(pieces(text)).toHaveLength(count(text));
  });

  it('counts ten million of one letter', () => {
    expect(count('a'.repeat(10_000_000))).toBe(100 * count('a'.repeat(100_000)));
  });
});

describe('the bundled vocabularies', () => {
  it('count a long text as if it were not cut up', () => {
    const text = Array.from({ length: 400 }, (_, n) => `{"id":${n},"note":"It's late.\n\n  订单，没有发货。"}`).join(
      '\n',
    );
    expect(bundled.count(text)).toBe(countTokens(text));
  });

  it.each(BUNDLED_TOKENIZERS)('count a word at a time as %s does at once', async (name) => {
    const { count, pieces } = await loadTokenizer(name, noVocabulary);
    const parts = [..." \n\r\t/.'’é\u0301\u00a0\u0085Я订٣👩7sA", "'ll", 'the', 'THE', '2024', '  '];
    const texts = fc.string({ unit: fc.constantFrom(...parts), maxLength: 30, size: 'max' });
    const property = fc.property(texts, (text) => count(text) === pieces(text).length);
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it('differ', async () => {
    const older = await loadTokenizer('cl100k_base', noVocabulary);
    expect(older.count('夜班运维代理需要查明原因')).toBeGreaterThan(bundled.count('夜班运维代理需要查明原因'));
  });

  it.each([
    ['gpt-4o', 'o200k_base'],
    ['gpt-4.1-mini', 'o200k_base'],
    ['gpt-4-turbo', 'cl100k_base'],
    ['gpt-3.5-turbo', 'cl100k_base'],
    ['a-model-of-next-year', 'o200k_base'],
  ])('give %s %s', (model, name) => {
    expect(nearestTokenizer(model)).toBe(name);
  });
});

describe('a tokenizer.json', () => {
  const json = JSON.parse(makeSmallVocabulary());

  it('gives a split character to the last of its tokens', () => {
    expect(small.pieces('hello world订<|end|>')).toEqual(['hello', ' world', '', '', '订', '<|end|>']);
  });

  it('is read as BPE when it has merges and names no type', async () => {
    const { count } = await fromJson('untyped', { ...json, model: { ...json.model, type: undefined } });
    expect(count('hello xyz')).toBe(5);
  });

  it('matches the longest added token', async () => {
    const added_tokens = ['\n', '\n\n\n'].map((content, index) => ({ id: 900 + index, content }));
    expect((await fromJson('added', { ...json, added_tokens })).count('\n\n\n')).toBe(1);
  });

  it('shows the text as written when the vocabulary adds a space and falls back on bytes', async () => {
    const { pieces } = await fromJson('sentence-piece', {
      pre_tokenizer: { type: 'Metaspace', replacement: '▁', add_prefix_space: true },
      model: { type: 'BPE', byte_fallback: true, vocab: { '▁': 0, a: 1, '▁a': 2 }, merges: ['▁ a'] },
    });
    expect(pieces('a aé')).toEqual(['a', ' a', '', 'é']);
  });

  it.each([
    ['<html>', 'not a JSON object'],
    ['{"model":{}}', '"model.vocab"'],
    ['{"model":{"type":"BPE","vocab":{},"merges":[]},"normalizer":{"type":"Novel"}}', 'Novel'],
  ])('is refused when it is %s', async (text, cause) => {
    const loading = loadTokenizer('file:broken', async () => text);
    await expect(loading).rejects.toThrow(InputError);
    await expect(loading).rejects.toThrow(cause);
  });

  it('is read again only after a failure, or once forgotten', async () => {
    const read = vi.fn().mockRejectedValueOnce(new Error('offline')).mockResolvedValue(makeSmallVocabulary());
    await expect(loadTokenizer('some/model', read)).rejects.toThrow('offline');
    expect(await loadTokenizer('some/model', read)).toBe(await loadTokenizer('some/model', read));
    expect(read).toHaveBeenCalledTimes(2);
    forgetTokenizer('some/model');
    await loadTokenizer('some/model', read);
    expect(read).toHaveBeenCalledTimes(3);
  });
});
