import { expect, it, vi } from 'vitest';
import { makeSmallVocabulary } from '../testing/small-vocabulary';
import { downloadVocabulary } from './download';

function hubAnswers(answer: (url: string, init: RequestInit) => Response) {
  const fetch = vi.fn(async (url, init) => answer(url, init));
  vi.stubGlobal('fetch', fetch);
  return fetch;
}

it('downloads a vocabulary and reports progress', async () => {
  const text = makeSmallVocabulary();
  const total = new TextEncoder().encode(text).length;
  const fetch = hubAnswers(() => new Response(text, { headers: { 'content-length': `${total}` } }));
  const onProgress = vi.fn();
  expect(await downloadVocabulary('maker/model-1.5', { onProgress })).toBe(text);
  expect(fetch.mock.calls[0][0]).toBe('https://huggingface.co/maker/model-1.5/resolve/main/tokenizer.json');
  expect(onProgress).toHaveBeenLastCalledWith({ loaded: total, total });
});

it.each(['', '../x', 'a/..', 'a/b/c', 'a/b?x', 'file:mine', 'a b'])('asks nothing for the name "%s"', async (name) => {
  const fetch = hubAnswers(() => new Response());
  await expect(downloadVocabulary(name)).rejects.toThrow('not a Hugging Face name');
  expect(fetch).not.toHaveBeenCalled();
});

it.each([
  [401, 'needs an account'],
  [403, 'Sign in'],
  [404, 'has no tokenizer.json'],
  [503, 'Try again'],
  [200, 'is not a tokenizer.json'],
])('explains a page with status %i', async (status, advice) => {
  hubAnswers(() => new Response('<html>', { status }));
  await expect(downloadVocabulary('maker/model')).rejects.toThrow(advice);
});

it('tells being offline from being cancelled', async () => {
  hubAnswers((_, { signal }) => {
    signal?.throwIfAborted();
    throw new TypeError('fetch failed');
  });
  await expect(downloadVocabulary('maker/model')).rejects.toThrow('Could not reach');
  const cancelled = downloadVocabulary('maker/model', { signal: AbortSignal.abort() });
  await expect(cancelled).rejects.toHaveProperty('name', 'AbortError');
});
