import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { deleteModel, keepModel, listModels } from './models';

let room = Infinity;

beforeEach(() => {
  const files = new Map();
  room = Infinity;
  const cache = {
    async put(url, response) {
      const file = await response.blob();
      if (file.size > room) throw new DOMException('Quota exceeded.', 'QuotaExceededError');
      files.set(url, file);
    },
    match: async (url) => files.has(url) && new Response(files.get(url)),
    keys: async () => [...files.keys()].map((url) => ({ url })),
    delete: async (url) => files.delete(url),
  };
  vi.stubGlobal('isSecureContext', true);
  vi.stubGlobal('caches', { open: async () => cache });
  vi.stubGlobal('navigator', { storage: { estimate: async () => ({}) } });
});

afterEach(() => vi.unstubAllGlobals());

function keep(pieces, { bytes = pieces.join('').length, signal = new AbortController().signal } = {}) {
  const body = ReadableStream.from(pieces.map((piece) => Buffer.from(piece)));
  return keepModel('file:my #1.gguf', { body, bytes }, signal, () => {});
}

it('keeps a model under its id until it is deleted', async () => {
  await keep(['GG', 'UF weights']);
  expect(await listModels()).toMatchObject([{ id: 'file:my #1.gguf', file: { size: 12 } }]);
  await deleteModel('file:my #1.gguf');
  expect(await listModels()).toEqual([]);
});

it.each([
  ['a web page', ['<html>'], {}, /is not a GGUF model/],
  ['an empty file', [], {}, /is not a GGUF model/],
  ['a download that falls short', ['GGUF'], { bytes: 100 }, /broke off/],
  ['one that is cancelled', ['GGUF'], { signal: AbortSignal.abort() }, /aborted/],
])('keeps nothing of %s', async (_, pieces, options, message) => {
  await expect(keep(pieces, options)).rejects.toThrow(message);
  expect(await listModels()).toEqual([]);
});

it('says when there is no room', async () => {
  room = 2;
  await expect(keep(['GGUF'])).rejects.toThrow(/has no room for my #1.gguf/);
});
