import { expect, it } from 'vitest';
import { checkConnection, listModels } from './connection';
import { KEY, serve } from './testing/harness';

const { signal } = new AbortController();

async function check(options, model = {}, access = {}) {
  const server = await serve({}, options);
  const result = await checkConnection(
    { provider: 'openai-compatible', id: 'fake-model', baseUrl: server.url, ...model },
    { key: KEY, now: () => 0, fetch: server.fetch, ...access },
    signal,
  );
  expect(server.requests).toEqual([]);
  return result;
}

it('passes a good key and model without a warning', async () => {
  expect(await check({ key: KEY })).toEqual({ ok: true, models: ['fake-model'], warnings: [] });
});

it.each([
  [{}, 'could not be verified'],
  [{ key: KEY, models: ['other'] }, 'not in the model list'],
  [{ key: KEY, onGet: () => ({ body: { data: null } }) }, 'lists no models'],
])('warns of what it cannot confirm: %j', async (options, words) => {
  expect((await check(options)).warnings).toEqual([expect.stringContaining(words)]);
});

it.each(['fake-model:latest', 'fake-model-20251001'])('knows a model that is listed as %s', async (listed) => {
  expect((await check({ key: KEY, models: [listed] })).warnings).toEqual([]);
});

it.each([
  ['a wrong key', { key: 'another' }, {}, 'bad-key'],
  ['a web page', { onGet: () => ({ body: '<html>' }) }, {}, 'bad-request'],
  ['silence', { onGet: () => ({ body: '{', ending: 'stall' }) }, {}, 'unreachable', { idleMs: 50 }],
  ['no address', {}, { baseUrl: 'localhost' }, 'bad-request'],
  [
    'a wrong key behind a public list',
    { onGet: ({ path }) => (path.endsWith('/key') ? { status: 401, error: 'No.' } : { body: { data: [] } }) },
    { baseUrl: 'https://openrouter.ai/api/v1' },
    'bad-key',
  ],
])('fails on %s', async (_, options, model, cause, access = {}) => {
  expect(await check(options, model, access)).toMatchObject({ ok: false, failure: { cause } });
});

it("lists only those of Gemini's models that can chat", async () => {
  const models = [
    { name: 'models/gemini-b', supportedGenerationMethods: ['generateContent'] },
    { name: 'models/embedder', supportedGenerationMethods: ['embedContent'] },
    { name: 'models/gemini-a', supportedGenerationMethods: ['generateContent'] },
  ];
  const server = await serve({}, { onGet: () => ({ body: { models } }) });
  const list = await listModels({ provider: 'gemini' }, { key: KEY, now: () => 0, fetch: server.fetch }, signal);
  expect(list).toEqual({ ok: true, models: ['gemini-a', 'gemini-b'] });
  expect(server.otherRequests[0].path).not.toContain(KEY);
});
