import { afterEach, expect, it, vi } from 'vitest';
import { fetchModel } from './hub';

const FILES = ['README.md', 'mmproj-Q4_K_M.gguf', 'm-f16.gguf', 'm-q4_k_m.gguf', 'big/m-Q6_K-00001-of-00002.gguf'];

function stubHub(status = 200) {
  const hub = vi.fn(async (address) =>
    address.includes('/api/')
      ? Response.json(FILES.map((path) => ({ path })))
      : new Response(null, { status, headers: { 'content-length': '5000' } }),
  );
  vi.stubGlobal('fetch', hub);
  return hub;
}

const sizeOf = async (id) => (await fetchModel(id, 'HEAD', new AbortController().signal)).bytes;

afterEach(() => vi.unstubAllGlobals());

it.each([
  ['a/b', 'm-q4_k_m.gguf'],
  ['a/b:F16', 'm-f16.gguf'],
  ['a/b/c/d.gguf', 'c/d.gguf'],
])('finds the size of %s without downloading it', async (id, file) => {
  const hub = stubHub();
  expect(await sizeOf(id)).toBe(5000);
  expect(hub.mock.lastCall).toMatchObject([`https://huggingface.co/a/b/resolve/main/${file}`, { method: 'HEAD' }]);
});

it.each([
  ['a/b:Q2_K', 200, /has no Q2_K file/],
  ['a/b:Q6_K', 200, /split model/],
  ['a/b/../../c/d.gguf', 200, /not a Hugging Face name/],
  ['a/b/c.gguf', 401, /not on Hugging Face, or needs an account/],
  ['a/b/c.gguf', 503, /answered 503/],
])('says why it cannot get %s (%i)', async (id, status, message) => {
  stubHub(status);
  await expect(sizeOf(id)).rejects.toThrow(message);
});
