import { describe, expect, it, vi } from 'vitest';
import { chatChunk, sse } from './testing/fake-server';
import { connect, KEY, serve } from './testing/harness';

const COMPATIBLE = 'openai-compatible';
const retryInfo = { retryDelay: '7s' };

describe('an HTTP error', () => {
  it.each([
    ['anthropic', 401, { message: 'invalid x-api-key' }, 'bad-key'],
    ['anthropic', 401, { message: 'CORS requests are not allowed for this Organization.' }, 'browser-barred'],
    ['anthropic', 404, { message: 'model: claude-typo' }, 'unknown-model'],
    ['anthropic', 400, { message: 'prompt is too long: 9 > 8' }, 'context-too-long'],
    ['anthropic', 400, { message: 'Your credit balance is too low.' }, 'quota'],
    ['anthropic', 429, { message: 'No.', code: 'enforced_spend_limit_reached' }, 'quota'],
    ['anthropic', 529, { message: 'Overloaded' }, 'server', true],
    ['openai', 429, { message: 'Check your plan.', code: 'insufficient_quota' }, 'quota'],
    ['openai', 429, { message: 'Request too large for this model on tokens per min.' }, 'context-too-long'],
    ['openai', 400, { message: "The requested model 'x' does not exist." }, 'unknown-model'],
    ['openai', 400, { message: "Unsupported parameter: 'temperature'." }, 'bad-request'],
    ['gemini', 400, { message: 'No.', details: [{ reason: 'API_KEY_INVALID' }] }, 'bad-key'],
    ['gemini', 429, { message: 'You exceeded your current quota.', details: [retryInfo] }, 'rate-limit', true, 7000],
    ['gemini', 429, { message: 'No.', details: [{ quotaId: 'RequestsPerDay' }, retryInfo] }, 'quota'],
    [COMPATIBLE, 402, { message: 'Insufficient Balance' }, 'quota'],
    [COMPATIBLE, 400, { message: 'a/b is not a valid model ID' }, 'unknown-model'],
    [COMPATIBLE, 404, { message: 'model "qwen" not found, try pulling it first' }, 'unknown-model'],
    [COMPATIBLE, 404, { message: 'File Not Found' }, 'bad-request'],
    [COMPATIBLE, 500, { message: 'tools param requires --jinja flag' }, 'bad-request'],
    [COMPATIBLE, 503, { message: 'Loading model' }, 'server', true],
    [COMPATIBLE, 408, { message: 'Too slow.' }, 'server', true],
  ])('from %s, %i %j, is %s', async (provider, status, error, cause, retryable = false, retryAfterMs = undefined) => {
    const { call, server } = await connect(provider, { status, body: { error } });
    const { failure, accepted } = await call();
    expect(failure).toEqual({ cause, retryable, retryAfterMs, message: expect.stringContaining(error.message) });
    expect([accepted, server.requests.length]).toEqual([false, 1]);
  });

  it.each([
    [{ 'retry-after': '2' }, { retryAfterMs: 2000 }],
    [{ 'retry-after': '2', 'retry-after-ms': '1500' }, { retryAfterMs: 1500 }],
    [
      { 'retry-after': 'Wed, 01 Jan 2025 00:00:30 GMT', date: 'Wed, 01 Jan 2025 00:00:00 GMT' },
      { retryAfterMs: 30_000 },
    ],
    [{ 'x-should-retry': 'false' }, { retryable: false }],
  ])('with %j gives %j', async (headers, failure) => {
    const { call } = await connect(COMPATIBLE, { status: 429, error: 'Slow down.', headers });
    expect(await call()).toMatchObject({ failure });
  });

  it('repeats no part of the key', async () => {
    const error = `Wrong key ${KEY.slice(0, 6)}******${KEY.slice(-4)}. ${'x'.repeat(460)} ${KEY}`;
    const { failure } = await (await connect('openai', { status: 401, error })).call();
    expect(failure.message).not.toMatch(/Zq7|1Jd5/);
  });
});

describe('the key', () => {
  it('does not follow a redirect', async () => {
    const elsewhere = await serve({ text: 'Got it.' });
    const { call } = await connect('anthropic', { status: 307, headers: { location: elsewhere.url }, body: '' });
    expect(await call()).toMatchObject({ failure: { message: expect.stringContaining('redirects') }, accepted: false });
    expect(elsewhere.requests).toEqual([]);
  });

  it.each([undefined, 'sk-one\nsk-two', '密钥'])('is refused before sending when it is %j', async (key) => {
    const { call, server } = await connect('openai', {}, { access: { key } });
    expect(await call()).toMatchObject({ failure: { cause: 'bad-key' }, accepted: false });
    expect(server.requests).toEqual([]);
  });

  it('is not needed by a local server', async () => {
    const { call, server } = await connect(COMPATIBLE, { text: 'Hi.' }, { access: { key: undefined } });
    expect((await call()).kind).toBe('reply');
    expect(server.requests[0].headers.authorization).toBeUndefined();
  });
});

describe('no answer', () => {
  it('from a port where nothing listens costs nothing', async () => {
    const { call, server } = await connect(COMPATIBLE, {});
    await server.close();
    const failure = { cause: 'unreachable', retryable: false, message: expect.stringContaining('Start the server') };
    expect(await call()).toMatchObject({ failure, accepted: false });
  });

  it('after the request was taken may be billed', async () => {
    const { call } = await connect(COMPATIBLE, { body: [], ending: 'break' });
    expect(await call()).toMatchObject({ failure: { cause: 'broken-stream' }, accepted: true });
  });

  it('in time is a timeout, and the request is aborted', async () => {
    const { call, server } = await connect(COMPATIBLE, { text: 'Well', ending: 'stall' });
    expect(await call({}, { timeoutMs: 800 })).toMatchObject({ failure: { cause: 'timeout' }, accepted: true });
    await vi.waitFor(() => expect(server.requests[0].aborted).toBe(true));
  });

  it.each([
    [{ signal: AbortSignal.abort() }, 'cancelled'],
    [{ timeoutMs: 0 }, 'timeout'],
  ])('is wanted, so nothing is sent: %j', async (controls, cause) => {
    const { call, server } = await connect(COMPATIBLE, { text: 'Hi.' });
    expect(await call({}, controls)).toMatchObject({ failure: { cause }, accepted: false });
    expect(server.requests).toEqual([]);
  });

  it.each([
    ['nothing listens', () => false, 'unreachable', /local-network permission.*Safari/, false],
    ['CORS is off', (init) => init.mode === 'no-cors', 'cors', /OLLAMA_ORIGINS=https:\/\/reins.example/, false],
    ['the call alone is lost', (init) => init.method !== 'POST', 'broken-stream', /dropped/, true],
  ])('in a browser, when %s', async (_, getsThrough, cause, advice, accepted) => {
    const fetch = vi.fn(async (_url, init) => {
      if (!getsThrough(init)) throw new TypeError('Failed to fetch');
      return new Response();
    });
    const changes = {
      model: { baseUrl: 'http://localhost:11434/v1' },
      access: { fetch, pageOrigin: 'https://reins.example' },
    };
    const { call } = await connect(COMPATIBLE, {}, changes);
    expect(await call()).toMatchObject({
      failure: { cause, retryable: false, message: expect.stringMatching(advice) },
      accepted,
    });
    expect(JSON.stringify(fetch.mock.calls.slice(1))).not.toContain(KEY);
  });
});

it('counts a request as possibly billed when a browser loses its host during the wait', async () => {
  let time = 0;
  const fetch = vi.fn().mockResolvedValueOnce(new Response(sse(chatChunk({ content: 'Hi.' }, 'stop'))));
  fetch.mockImplementation(async () => {
    time += 5000;
    throw new TypeError('Failed to fetch');
  });
  const { call } = await connect(
    COMPATIBLE,
    {},
    { access: { fetch, now: () => time, pageOrigin: 'https://reins.example' } },
  );
  await call();
  expect(await call()).toMatchObject({ failure: { cause: 'unreachable' }, accepted: true });
});

describe('a reply', () => {
  it.each([
    ['\n<!doctype html><p>Welcome', 'a web page'],
    ['{"status":"ok"}', 'JSON of another kind'],
    ['{"error":"Unexpected endpoint"}', 'ends in /v1'],
    ['{"choices":[', 'could not be read'],
    ['data: {"choices":7}\n\n', 'could not be read'],
    ['', 'ended before'],
  ])('of %j is explained', async (body, words) => {
    const { call } = await connect(COMPATIBLE, { body });
    expect(await call()).toMatchObject({ failure: { retryable: false, message: expect.stringContaining(words) } });
  });

  it('without end is cut', async () => {
    function* body() {
      while (true) yield sse(chatChunk({ content: 'again '.repeat(1000) }));
    }
    const { call, server } = await connect(COMPATIBLE, { body: body(), delayMs: 1 });
    const outcome = await call();
    expect(outcome.failure).toMatchObject({
      cause: 'broken-stream',
      message: expect.stringContaining('past its output cap'),
    });
    expect(outcome.partialText.length).toBeLessThan(100_000);
    await vi.waitFor(() => expect(server.requests[0].aborted).toBe(true));
  });

  it('that breaks keeps a final bill, but not a running total', async () => {
    const usage = { prompt_tokens: 9, completion_tokens: 4 };
    const { call } = await connect(COMPATIBLE, (_, index) => ({
      body: sse({ ...chatChunk({ content: 'Hi' }, index === 0 ? 'stop' : null), usage }),
      ending: 'break',
    }));
    expect([(await call()).usage, (await call()).usage]).toEqual([{ input: 9, output: 4 }, undefined]);
  });
});
