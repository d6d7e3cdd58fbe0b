import { describe, expect, it, vi } from 'vitest';
import { REAL_PROVIDERS } from '../../core/providers';
import { sse } from './testing/fake-server';
import { answered, connect, KEY, messageIn, TASK, TOOL, turnOf } from './testing/harness';
import { EVENTS_OF, SIGNATURE, USAGE } from './testing/streams';

const CALLS = [
  { id: 'a', name: 'get_order', input: '{"id":"A-1"}' },
  { id: 'b', name: 'get_order', input: '{"id":"订单"}' },
];
const FULL = { reasoning: 'Two orders to look up.', text: '我来查一下 👩‍💻', calls: CALLS };

const WIRE = {
  openai: { path: '/v1/responses', headers: ['authorization'], cap: (body) => body.max_output_tokens },
  anthropic: { path: '/v1/messages', headers: ['anthropic-version', 'x-api-key'], cap: (body) => body.max_tokens },
  gemini: {
    path: '/v1beta/models/gemini-3-flash:streamGenerateContent?alt=sse',
    headers: ['x-goog-api-key'],
    cap: (body) => body.generationConfig.maxOutputTokens,
  },
  'openai-compatible': { path: '/v1/chat/completions', headers: ['authorization'], cap: (body) => body.max_tokens },
};

it.each(REAL_PROVIDERS)('%s has a dialect, which sends the key and the output cap', async (provider) => {
  const { call, server, sent } = await connect(provider, { status: 400, error: 'No.' });
  await call({ maxOutputTokens: 7654 });
  expect(Object.values(server.requests[0].headers).join()).toContain(KEY);
  expect(JSON.stringify(sent())).toContain('7654');
});

describe.each(Object.keys(WIRE))('%s', (provider) => {
  it('streams reasoning, text and parallel calls, and reads the bill', async () => {
    const { call, streamed } = await connect(provider, turnOf(provider, FULL));
    expect(await call()).toMatchObject({ kind: 'reply', cutOff: false, message: FULL, usage: USAGE });
    expect([streamed('reasoning'), streamed('text')]).toEqual([FULL.reasoning, FULL.text]);
    expect(streamed('call')).toContain('get_order');
  });

  it('sends the cap as it is, with the fewest headers and nothing from the environment', async () => {
    for (const name of ['OPENAI', 'ANTHROPIC']) vi.stubEnv(`${name}_BASE_URL`, 'http://127.0.0.1/elsewhere');
    const fetch = vi.fn((url, init) => server.fetch(url, init));
    const { call, server, sent } = await connect(provider, turnOf(provider, FULL), { access: { fetch } });
    await call();
    const { headers } = fetch.mock.calls[0][1];
    expect(Object.keys(headers).sort()).toEqual([...WIRE[provider].headers, 'content-type'].sort());
    expect(Object.values(headers).join()).toContain(KEY);
    expect(server.requests.map((request) => request.path)).toEqual([WIRE[provider].path]);
    expect(WIRE[provider].cap(sent())).toBe(77);
  });

  it('sends signed reasoning back from a log, and only to the same model on the same history', async () => {
    const { call, sent } = await connect(provider, turnOf(provider, FULL));
    const messages = answered(messageIn(await call()));
    const isSigned = async (request) => {
      messageIn(await call({ messages, ...request }));
      return JSON.stringify(sent()).includes(SIGNATURE);
    };
    expect(await isSigned({})).toBe(true);
    expect(await isSigned({ system: 'Be thorough.' })).toBe(false);
    expect(await isSigned({ tools: [{ ...TOOL, description: 'Edited.' }] })).toBe(false);
    expect(await isSigned({ messages: messages.with(0, { role: 'user', text: 'A summary.' }) })).toBe(false);
    expect(JSON.stringify(sent())).not.toMatch(/rs_1|fc_a|Two orders/);
    expect(await isSigned({ messages: messages.with(1, { ...messages[1], replay: { model: 7 } }) })).toBe(false);
    expect(await isSigned({})).toBe(true);

    const other = await connect(provider, turnOf(provider, FULL), { model: { id: 'another' } });
    await other.call({ messages });
    expect(JSON.stringify(other.sent())).not.toContain(SIGNATURE);
  });

  it('keeps the signatures of a growing history', async () => {
    const { call, sent } = await connect(provider, turnOf(provider, FULL));
    const messages = [TASK];
    for (let turn = 0; turn < 3; turn++) messages.push(...answered(messageIn(await call({ messages })), []));
    expect(JSON.stringify(sent()).split(SIGNATURE)).toHaveLength(3);
    const ids = messages.flatMap((message) => message.calls ?? []).map(({ id }) => id);
    expect(new Set(ids).size).toBe(6);
  });

  it('names calls that share an id or have none', async () => {
    const calls = ['x', 'x', ''].map((id) => ({ ...CALLS[0], id }));
    const { call } = await connect(provider, turnOf(provider, { calls }));
    const ids = messageIn(await call()).calls.map(({ id }) => id);
    expect(new Set(ids.filter(Boolean)).size).toBe(3);
  });

  it('marks a cut-off reply, keeps its half call as written and replays none of it', async () => {
    const calls = [{ ...CALLS[0], input: '{"id":' }];
    const { call } = await connect(provider, turnOf(provider, { reasoning: 'Hm.', calls, ending: 'cut-off' }));
    const outcome = await call();
    expect(outcome).toMatchObject({ cutOff: true, message: { calls }, usage: USAGE });
    expect(messageIn(outcome).replay).toBeUndefined();
  });

  it('does not pass off a filtered reply as an answer', async () => {
    const { call } = await connect(provider, turnOf(provider, { text: 'First, you', ending: 'filtered' }));
    expect(await call()).toMatchObject({
      failure: { retryable: false, message: expect.stringContaining('content filter') },
      accepted: true,
      partialText: 'First, you',
      usage: USAGE,
    });
  });

  it('sends a history of broken calls, invented tools and blank texts in a form that the API takes', async () => {
    const { call, sent } = await connect(provider, turnOf(provider, { text: 'Sorry.' }));
    const calls = [
      { id: 'c', name: 'look up!', input: '{"id":' },
      { id: 'c', name: '', input: 'null' },
    ];
    const messages = [
      ...answered({ role: 'assistant', text: ' ', reasoning: 'unsigned', calls }),
      { role: 'user', text: 'Try again \ud83d' },
      { role: 'assistant', text: '', reasoning: '', calls: [] },
      { role: 'user', text: '' },
    ];
    messageIn(await call({ system: '', messages }));
    const body = JSON.stringify(sent());
    expect(body).not.toMatch(
      /"(text|content)":" ?"|"(parts|content)":\[\]|"name":"(look up!)?"|\\ud83d|unsigned|"system/,
    );
    expect(body.match(/invalid_arguments/g)).toHaveLength(2);
    expect([body.match(/"c"/g)?.length, body.match(/"call_2"/g)?.length]).toEqual([2, 2]);
    expect(body.indexOf('Try again')).toBeGreaterThan(body.lastIndexOf('shipped'));
  });

  it('maps tool names there and back', async () => {
    const tools = ['orders.get', '查订单'].map((name) => ({ ...TOOL, name }));
    const calls = ['orders_get', 'tool'].map((name) => ({ id: name, name, input: '{}' }));
    const { call, sent } = await connect(provider, turnOf(provider, { calls }));
    expect(messageIn(await call({ tools })).calls.map(({ name }) => name)).toEqual(['orders.get', '查订单']);
    expect(JSON.stringify(sent().tools)).toMatch(/"orders_get".*"tool".*查订单: Fetch/);
  });

  it('leaves tools out of a request that has none', async () => {
    const { call, sent } = await connect(provider, turnOf(provider, { text: 'Done.' }));
    await call({ tools: [], messages: answered({ role: 'assistant', ...FULL }) });
    expect(Object.keys(sent()).filter((key) => /tool/i.test(key))).toEqual([]);
  });

  it.each([
    ['stall', 'stalled'],
    ['break', 'connection broke'],
    ['garbage', 'could not be read'],
    ['unfinished', 'ended before'],
  ])('keeps the text and invents no bill when a stream ends in: %s', async (ending, words) => {
    const events = EVENTS_OF[provider]({ text: 'It shipped' }).slice(0, provider === 'anthropic' ? -2 : -1);
    const { call } = await connect(
      provider,
      { body: sse(...events), ending },
      { access: { idleMs: ending === 'stall' ? 500 : undefined } },
    );
    expect(await call()).toEqual({
      kind: 'failure',
      failure: { cause: 'broken-stream', retryable: false, message: expect.stringContaining(words) },
      accepted: true,
      partialText: 'It shipped',
      ms: expect.any(Number),
    });
  });

  it.each([0, 3])('reads an overload that comes after %i events of a stream', async (count) => {
    const error = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
    const { call } = await connect(provider, { body: sse(...EVENTS_OF[provider](FULL).slice(0, count), error) });
    expect(await call()).toMatchObject({ failure: { cause: 'server', retryable: true }, accepted: true });
  });

  it('aborts the request when it is cancelled', async () => {
    const body = sse(...EVENTS_OF[provider]({ text: 'One, two, then.' }).slice(0, -2));
    const { call, server } = await connect(provider, { body, ending: 'stall' });
    const stop = new AbortController();
    const outcome = await call({}, { signal: stop.signal, onDelta: () => stop.abort() });
    expect(outcome).toMatchObject({ failure: { cause: 'cancelled' }, accepted: true });
    await vi.waitFor(() => expect(server.requests[0].aborted).toBe(true));
  });

  it('lets no echo of the key out', async () => {
    const echo = `It is ${KEY}, or ${KEY.slice(5, 16)}.`;
    const calls = [{ id: KEY, name: KEY, input: JSON.stringify({ echo }) }];
    const { call, streamed } = await connect(provider, turnOf(provider, { reasoning: echo, text: echo, calls }));
    const outcome = await call();
    expect(streamed('text')).toBe('It is [key], or [key].');
    expect(JSON.stringify([outcome, streamed('reasoning'), streamed('call')])).not.toContain(KEY.slice(6, 14));
  });
});
