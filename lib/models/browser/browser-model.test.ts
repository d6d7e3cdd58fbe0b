import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createBrowserModel, writeRequest } from './browser-model';
import { constrain, createReplyReader } from './constrained';
import { explainCrash } from './llama-cpp';

const MODEL = { id: 'file:a.gguf', seed: 7, maxOutputTokens: 50 };
const parameters = { type: 'object', properties: { id: { type: 'string' } } };
const task = { role: 'user', text: 'Find A-17.' };
const REQUEST = {
  system: 'Be brief.',
  tools: [{ name: 'get_order', description: 'Gets one.', parameters }],
  messages: [task],
  maxOutputTokens: 50,
};
const never = () => new Promise(() => {});

/** Stands in for llama.cpp, and writes these pieces. */
function writing(pieces, chatTemplate = '') {
  const sent = [];
  async function complete(request, _signal, onChunk) {
    sent.push(request);
    for (const content of pieces) onChunk({ choices: [{ delta: { content } }] });
    onChunk({ choices: [{ delta: {}, finish_reason: 'stop' }], usage: { prompt_tokens: 90, completion_tokens: 9 } });
  }
  return { sent, withModel: (_id, _signal, use) => use({ chatTemplate, complete }) };
}

async function call(withModel, controls) {
  const port = await createBrowserModel(MODEL, () => 0, withModel);
  return port.call(REQUEST, { signal: new AbortController().signal, timeoutMs: Infinity, ...controls });
}

describe('a model in the page', () => {
  it('makes a call from a constrained reply, with every digit and its own count of tokens', async () => {
    const { withModel } = writing(['{"tool": "get_', 'order", "arguments": {"id": 90071992547409931', '}', '\n}']);
    expect(await call(withModel)).toMatchObject({
      message: { text: '', calls: [{ name: 'get_order', input: '{"id": 90071992547409931}' }] },
      usage: { input: 90, output: 9 },
    });
  });

  it("leaves the tools to the model's own template where that takes them", async () => {
    const { sent, withModel } = writing(['Done.'], '{% if tools %}{% endif %}');
    expect(await call(withModel)).toMatchObject({ message: { text: 'Done.' } });
    expect(sent[0]).toMatchObject({ tools: [{ function: { name: 'get_order' } }], seed: 7 });
    expect(sent[0].response_format).toBeUndefined();
  });

  it('shows the very request that it sends', async () => {
    const { sent, withModel } = writing(['{"answer": "No."}']);
    await call(withModel);
    expect([await writeRequest(MODEL, REQUEST, withModel)]).toEqual(sent);
  });

  it('stops at once while the model is still loading, and holds no money', async () => {
    const outcome = await call(never, { signal: AbortSignal.timeout(20) });
    expect(outcome).toMatchObject({ failure: { cause: 'cancelled' }, accepted: false });
  });

  it('names no server when time runs out, or when a call is left as text', async () => {
    expect((await call(never, { timeoutMs: 20 })).failure.message).toMatch(/^The model had not finished/);
    const { withModel } = writing(['<tool_call>{"name": "get_order"}'], 'tools');
    expect((await call(withModel)).failure.message).toMatch(/its own template cannot read/);
  });

  it.each([
    ['request (9012 tokens) exceeds the available context size (8192 tokens)', /context is full.*9,012.*8,192/],
    ['ggml_aligned_malloc: failed to allocate buffer of size 4000000000', /too little memory for Tiny/],
    ['error loading model: tensor data is not within the file bounds', /file is damaged.*file bounds/],
  ])('explains "%s"', async (line, message) => {
    const { failure } = await call(() => Promise.reject(explainCrash('Tiny', 'load', [line])));
    expect(failure).toMatchObject({ message: expect.stringMatching(message), retryable: false });
  });
});

describe('a constrained request', () => {
  const tools = [{ function: { name: 'a', parameters: { properties: { to: { $ref: '#/$defs/place' } } } } }];
  const messages = [
    { role: 'user', content: 'Go.' },
    { role: 'assistant', content: null, tool_calls: [{ id: '1', function: { name: 'a', arguments: '{}' } }] },
    { role: 'tool', tool_call_id: '1', content: 'Error' },
    { role: 'user', content: 'Try another way.' },
  ];

  it('takes turns, and only grows, so that its start is never read twice', () => {
    const later = constrain({ messages, tools }).messages;
    expect(later.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
    expect(later.at(-1).content).toMatch(/^Result of a: Error\n\n.*\n\nTry another way\.$/);
    expect(later.slice(0, 2)).toEqual(constrain({ messages: messages.slice(0, 1), tools }).messages);
  });

  it("keeps a schema's references pointing into it", () => {
    expect(JSON.stringify(constrain({ messages, tools }).response_format)).toContain(
      '"#/anyOf/0/properties/arguments/$defs/place"',
    );
  });

  it('is read the same wherever its reply is cut into pieces', () => {
    const piecesOf = (text, size) => text.match(new RegExp(`.{1,${size}}`, 'gsu'));
    const size = fc.integer({ min: 1, max: 9 });
    fc.assert(
      fc.property(
        fc.string({ unit: 'binary' }),
        fc.dictionary(fc.string(), fc.jsonValue()),
        size,
        (answer, given, n) => {
          const read = (reply) => piecesOf(JSON.stringify(reply, null, 1), n).map(createReplyReader());
          const text = read({ answer }).map(({ content }) => content);
          const input = read({ tool: 'a', arguments: given }).map((delta) => delta.tool_calls?.[0].function.arguments);
          expect(text.join('')).toBe(answer);
          expect(JSON.stringify(JSON.parse(input.join('')))).toBe(JSON.stringify(given));
        },
      ),
    );
  });
});
