import { describe, expect, it } from 'vitest';
import { chatChunk, sse } from './testing/fake-server';
import { answered, connect, messageIn, TOOL, turnOf } from './testing/harness';
import { EVENTS_OF, SIGNATURE } from './testing/streams';

const CALL = { id: 'a', name: 'get_order', input: '{"id":"A-1"}' };
const UNSIGNED = answered({
  role: 'assistant',
  text: '',
  reasoning: 'By the mock.',
  calls: [CALL, { ...CALL, id: 'b' }],
});
const at = (host) => ({ model: { baseUrl: `https://${host}/v1` } });

describe('OpenAI', () => {
  it('stores nothing, asks for encrypted reasoning and keeps tools lax', async () => {
    const { call, sent } = await connect('openai', turnOf('openai', { text: 'Hi.' }));
    await call();
    expect(sent()).toMatchObject({
      store: false,
      include: ['reasoning.encrypted_content'],
      tools: [{ strict: false }],
    });
  });

  it('never sends back reasoning that led to nothing', async () => {
    const { call } = await connect('openai', turnOf('openai', { reasoning: 'Hm.' }));
    expect(messageIn(await call()).replay).toBeUndefined();
  });
});

describe('Anthropic', () => {
  it('passes over a kind of event that it does not know', async () => {
    const body = sse({ type: 'something_new' }, ...EVENTS_OF.anthropic({ text: 'Hi.' }));
    expect(messageIn(await (await connect('anthropic', { body })).call()).text).toBe('Hi.');
  });

  it('opts in to browser calls, and puts a nudge after the results in one message', async () => {
    const access = { pageOrigin: 'https://reins.example' };
    const { call, sent, server } = await connect('anthropic', turnOf('anthropic', { text: 'Hi.' }), { access });
    await call({ messages: [...UNSIGNED, { role: 'user', text: 'Stop repeating.' }] });
    expect(server.requests[0].headers['anthropic-dangerous-direct-browser-access']).toBe('true');
    expect(sent().messages[2].content.map(({ type }) => type)).toEqual(['tool_result', 'tool_result', 'text']);
  });
});

describe('Gemini', () => {
  it('sends schemas whole, results together and the stand-in for a missing signature', async () => {
    const parameters = {
      type: 'object',
      properties: { a: { const: 1 }, b: { $ref: '#' } },
      additionalProperties: false,
    };
    const { call, sent } = await connect('gemini', turnOf('gemini', { text: 'Hi.' }));
    await call({ messages: UNSIGNED, tools: [{ ...TOOL, parameters }] });
    expect(sent().tools[0].functionDeclarations).toEqual([
      { name: TOOL.name, description: TOOL.description, parametersJsonSchema: parameters },
    ]);
    expect(sent().contents[1].parts[0].thoughtSignature).toBe('skip_thought_signature_validator');
    const results = sent().contents[2].parts.map((part) => part.functionResponse.response);
    expect(results).toEqual([{ content: 'shipped' }, { content: 'shipped' }]);
  });

  it('does not pay for a continuation', async () => {
    const candidate = { content: { parts: [{ text: 'So' }] }, finishReason: 'CONTINUATION', continuationToken: 'more' };
    const { call, server } = await connect('gemini', { body: sse({ candidates: [candidate] }) });
    expect(await call()).toMatchObject({ kind: 'reply', cutOff: true });
    expect(server.requests).toHaveLength(1);
  });

  it.each([
    [{ promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } }, { cause: 'bad-request', retryable: false }],
    [{ candidates: [{ finishReason: 'MALFORMED_FUNCTION_CALL' }] }, { cause: 'server', retryable: true }],
  ])('fails with its bill on %j', async (event, failure) => {
    const { call } = await connect('gemini', { body: sse({ ...event, usageMetadata: { promptTokenCount: 9 } }) });
    expect(await call()).toMatchObject({ failure, usage: { input: 9, output: 0 } });
  });
});

describe('a compatible host', () => {
  it.each([
    ['api.openai.com', { max_completion_tokens: 77 }],
    ['ollama.example', { max_tokens: 77 }],
  ])('at %s gets the cap as %j', async (host, cap) => {
    const { call, sent } = await connect('openai-compatible', { text: 'Hi.' }, at(host));
    await call();
    const { max_tokens, max_completion_tokens, stream_options } = sent();
    expect({ max_tokens, max_completion_tokens, stream_options }).toEqual({
      ...cap,
      stream_options: { include_usage: true },
    });
  });

  it.each([
    ['api.deepseek.com', ''],
    ['api.groq.com', undefined],
  ])("at %s gets %j for another model's reasoning", async (host, reasoning) => {
    const { call, sent } = await connect('openai-compatible', { text: 'Hi.' }, at(host));
    await call({ messages: UNSIGNED });
    expect(sent().messages[2].reasoning_content).toBe(reasoning);
  });

  it('gets its own reasoning_content back, even after a rewrite', async () => {
    const { call, sent } = await connect('openai-compatible', {
      reasoning: 'Look it up.',
      calls: [{ name: 'get_order' }],
    });
    await call({ system: 'Changed.', messages: answered(messageIn(await call())) });
    expect(sent().messages[2].reasoning_content).toBe('Look it up.');
  });

  it("gets Gemini's signature back on its call", async () => {
    const extra_content = { google: { thought_signature: SIGNATURE } };
    const tool_calls = [{ function: { name: 'get_order', arguments: { id: 'A-1' } }, extra_content }];
    const { call, sent } = await connect('openai-compatible', { body: sse(chatChunk({ tool_calls }, 'stop')) });
    await call({ messages: answered(messageIn(await call())) });
    expect(sent().messages[2].tool_calls).toMatchObject([{ function: { arguments: CALL.input }, extra_content }]);
  });

  const counts = { prompt_tokens: 10, completion_tokens: 5 };
  it.each([
    ['reasoning in the total alone', { usage: { ...counts, total_tokens: 40 } }, { input: 10, output: 30 }],
    [
      'more cached than input',
      { usage: { ...counts, prompt_tokens_details: { cached_tokens: 99 } } },
      { input: 10, output: 5, cacheRead: 10 },
    ],
    [
      "DeepSeek's cache field",
      { usage: { ...counts, prompt_cache_hit_tokens: 4 } },
      { input: 10, output: 5, cacheRead: 4 },
    ],
    ["Groq's own field", { x_groq: { usage: counts } }, { input: 10, output: 5 }],
    ['a cost', { usage: { ...counts, cost: 0.25 } }, { input: 10, output: 5 }, 0.25],
    [
      'a fee and an upstream cost',
      { usage: { ...counts, cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } } },
      { input: 10, output: 5 },
      5.25,
    ],
    ['zeros', { usage: { prompt_tokens: 0, completion_tokens: 0 } }],
    ['negative numbers', { usage: { prompt_tokens: 10, completion_tokens: -5, cost: -1 } }],
    ['nothing', {}],
  ])('reports its bill with %s', async (_, event, usage = undefined, reportedUsd = undefined) => {
    const { call } = await connect('openai-compatible', { body: sse(chatChunk({ content: 'Hi.' }, 'stop'), event) });
    const outcome = await call();
    expect([outcome.kind, outcome.usage, outcome.reportedUsd]).toEqual(['reply', usage, reportedUsd]);
  });

  it("gives a model's own refusal as its reply", async () => {
    const { call } = await connect('openai-compatible', { body: sse(chatChunk({ refusal: 'I will not.' }, 'stop')) });
    expect(messageIn(await call()).text).toBe('I will not.');
  });

  it('gives a call with no argument text an empty object', async () => {
    const { call } = await connect('openai-compatible', { calls: [{ name: 'get_order', arguments: '' }] });
    expect(messageIn(await call()).calls[0].input).toBe('{}');
  });

  it('is done at [DONE], though the connection stays open', async () => {
    const body = `: waiting\n\n${sse(chatChunk({ content: 'Hi.' }, 'stop'))}data: [DONE]\n\n`;
    const { call } = await connect('openai-compatible', { body, ending: 'stall' });
    expect(messageIn(await call()).text).toBe('Hi.');
  });
});

const { id, name, input } = CALL;
const tokens = { input_tokens: 9, output_tokens: 4 };
it.each([
  [
    'openai-compatible',
    {
      choices: [{ message: { content: 'Hi.', tool_calls: [{ id, function: { name, arguments: input } }] } }],
      usage: { prompt_tokens: 9, completion_tokens: 4 },
    },
  ],
  [
    'openai',
    {
      status: 'completed',
      usage: tokens,
      output: [
        { type: 'message', id: 'm', content: [{ text: 'Hi.' }] },
        { type: 'function_call', id: 'f', call_id: id, name, arguments: input, status: 'completed' },
      ],
    },
  ],
  [
    'anthropic',
    {
      type: 'message',
      stop_reason: 'tool_use',
      usage: tokens,
      content: [
        { type: 'text', text: 'Hi.' },
        { type: 'tool_use', id, name, input: { id: 'A-1' } },
      ],
    },
  ],
  [
    'gemini',
    {
      usageMetadata: { promptTokenCount: 9, candidatesTokenCount: 4 },
      candidates: [
        {
          finishReason: 'STOP',
          content: { parts: [{ text: 'Hi.' }, { functionCall: { id, name, args: { id: 'A-1' } } }] },
        },
      ],
    },
  ],
])('%s: a reply in one piece is read as a stream would be', async (provider, body) => {
  const { call } = await connect(provider, { body });
  expect(await call()).toMatchObject({ message: { text: 'Hi.', calls: [CALL] }, usage: { input: 9, output: 4 } });
});
