import { describe, expect, test } from 'vitest';
import { chatChunk, sse } from '../testing/fake-server';
import { answered, connect, messageIn } from '../testing/harness';

const replyTo = async (reply, request?) => (await connect('openai-compatible', reply)).call(request);

describe('reasoning in the text', () => {
  test.each([
    '<think>Hm.</think>Shipped.',
    '\n<think>\nHm.\n</think>\n\nShipped.',
    'Hm.\n</think>\n\nShipped.',
    'Hm.</think>Shipped.',
    '<think></think><think>Hm.</think> Shipped.',
    'Shipped.\n<think>Hm.</think>',
    '<thinking>Hm.</thinking>\nShipped.',
    '<thought>Hm.</thought>Shipped.',
    '[THINK]Hm.[/THINK]Shipped.',
    '◁think▷Hm.◁/think▷Shipped.',
    '<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Shipped.',
  ])('is no part of the answer, however it is cut up: %j', async (text) => {
    const whole = { body: { choices: [{ message: { content: text } }] } };
    for (const reply of [{ text: [text] }, { text: [...text] }, whole])
      expect(messageIn(await replyTo(reply))).toMatchObject({ reasoning: 'Hm.', text: 'Shipped.' });
  });

  test.each([
    'Models write <think> and </think> around their reasoning.',
    'It looks like <think>this</think>\nand no more.',
    'Close it with `</think>`.',
    'Close it with </think>.',
    'Like so:\n```\n<think>\nHm.\n</think>\n```',
    '<table><tr><td>1</td></tr></table>',
    '<report>\n<reasoning>Late.</reasoning>\n</report>',
    '  <',
  ])('is not found in %j', async (text) => {
    expect(messageIn(await replyTo({ text: [...text] }))).toMatchObject({ reasoning: '', text });
  });

  test('that is never closed is all reasoning', async () => {
    const outcome = await replyTo({ text: '<think>It may have shipped', finish: 'length' });
    expect(outcome).toMatchObject({ cutOff: true, message: { reasoning: 'It may have shipped', text: '' } });
  });

  test('streams as reasoning, and is not sent back', async () => {
    const reply = { text: [...'<think>Hm.</think>Looking.'], calls: [{ name: 'get_order' }] };
    const { call, streamed, sent } = await connect('openai-compatible', reply);
    const message = messageIn(await call());
    expect([streamed('reasoning'), streamed('text')]).toEqual(['Hm.', 'Looking.']);
    await call({ messages: answered(message) });
    expect(JSON.stringify(sent())).not.toContain('Hm.');
  });
});

describe('a call in the text', () => {
  const JSON_CALL = '{"name": "get_order", "arguments": {"id": "A-1"}}';
  const fenced = (code, language = 'json') => `\`\`\`${language}\n${code}\n\`\`\``;

  test.each([
    `<tool_call>\n${JSON_CALL}\n</tool_call>`,
    `<think>Hm.</think>I will look.\n<tool_call>${JSON_CALL}`,
    `<think>I will look. <tool_call>${JSON_CALL}</tool_call>`,
    '<tool_call>{"name": "invented", "arguments": {}}</tool_call>',
    '<tool_call>\n<function=get_order>\n<parameter=id>\nA-1\n</parameter>\n</function>\n</tool_call>',
    '<tool_call>get_order\n<arg_key>id</arg_key><arg_value>A-1</arg_value></tool_call>',
    '<function=get_order>{"id": "A-1"}</function>',
    '<minimax:tool_call>\n<invoke name="get_order">',
    `[TOOL_CALLS] [${JSON_CALL}]`,
    '[TOOL_CALLS]get_order[ARGS]{"id": "A-1"}',
    `[TOOL_REQUEST]${JSON_CALL}[END_TOOL_REQUEST]`,
    `<|python_tag|>${JSON_CALL}`,
    `<|tool_call|>[${JSON_CALL}]`,
    '<|tool_call>call:get_order{id:"A-1"}<tool_call|>',
    `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>get_order\n${fenced('{"id": "A-1"}')}`,
    '<|tool_calls_section_begin|><|tool_call_begin|>functions.get_order:0<|tool_call_argument_begin|>{}',
    '<|channel|>commentary to=functions.get_order <|constrain|>json<|message|>{"id": "A-1"}',
    `functools[${JSON_CALL}]`,
    JSON_CALL,
    `[${JSON_CALL}]`,
    `${JSON_CALL}; ${JSON_CALL}`,
    `${JSON_CALL}\nThe order has shipped.`,
    `I will look it up: ${JSON_CALL}`,
    `I will look it up.\n${fenced(JSON_CALL)}`,
    fenced(`<tool_call>${JSON_CALL}</tool_call>`, 'xml'),
    '{"type": "function", "name": "get_order", "parameters": {"id": "A-1"}}',
    `{"tool_calls": [{"type": "function", "function": ${JSON_CALL}}]}`,
    '[get_order(id="A-1"), get_order(id="B-2")]',
    'get_order{"id": "A-1"}',
    `One moment.\n${fenced('print(default_api.get_order(id="A-1"))', 'tool_code')}`,
    'Thought: I need it.\nAction: get_order\nAction Input: {"id": "A-1"}',
  ])('fails with advice, and keeps its bill: %j', async (text) => {
    expect(await replyTo({ text, usage: { input: 200, output: 20 } })).toMatchObject({
      failure: { retryable: false, message: expect.stringMatching(/sent it as plain text.*--jinja/) },
      usage: { input: 200, output: 20 },
    });
  });

  test.each([
    'I called get_order(id="A-1"), and it has shipped.',
    'get_order(id="A-1") says that it has shipped (today)',
    'Qwen wraps a call in <tool_call> tags, as in <tool_call></tool_call>.',
    `A call looks like this:\n${fenced(`<tool_call>${JSON_CALL}</tool_call>`, '')}\nThe server reads it.`,
    `I sent ${JSON_CALL} and it has shipped.`,
    `Run this yourself:\n${fenced('get_order("A-1")', 'python')}`,
    '{"name": "Kettle", "parameters": {"watts": 2000}}',
    '{"name": "get_order", "description": "Fetch one order.", "parameters": {}}',
    '{"tool": "get_order", "status": "shipped"}',
    `<think>I could write <tool_call>${JSON_CALL}</tool_call></think>It has shipped.`,
  ])('is not found in %j', async (text) => {
    expect((await replyTo({ text })).kind).toBe('reply');
  });

  test('is only text when no tool is on offer', async () => {
    expect((await replyTo({ text: `<tool_call>${JSON_CALL}</tool_call>` }, { tools: [] })).kind).toBe('reply');
  });
});

describe('calls in fragments', () => {
  const INPUTS = ['{"id":"A-1","at":{}}', '{"id":"B-2","at":{}}'];
  const fragment = (index, id, name, input) => ({ index, id, function: { name, arguments: input } });

  async function inputsOf(fragments) {
    const chunks = fragments.map((each) => chatChunk({ tool_calls: [each] }));
    const { calls } = messageIn(await replyTo({ body: sse(...chunks, chatChunk({}, 'tool_calls')) }));
    expect(new Set(calls.map(({ id }) => id)).size).toBe(calls.length);
    expect(calls.map(({ name }) => name)).toEqual(calls.map(() => 'get_order'));
    return calls.map(({ input }) => input);
  }

  const INDEXES = { counted: (call) => call, 'always 0': () => 0, 'left out': () => undefined };
  const IDS = {
    'on the first fragment': (call, piece) => (piece === 0 ? `id${call}` : undefined),
    'on every fragment': (call) => `id${call}`,
    'made up for every fragment': (call, piece) => `id${call}${piece}`,
    'always the same': () => 'id',
    empty: () => '',
  };
  const CUTS = [
    (input) => [input],
    (input) => ['', input.slice(0, 6), input.slice(6, -1), '}'],
    (input) => [input.slice(0, 6), input.slice(6)],
  ];

  describe.each(Object.keys(INDEXES))('with the index %s', (indexes) => {
    test.each(Object.keys(IDS))('and the id %s are told apart', async (ids) => {
      for (const cut of CUTS) {
        for (const repeatsName of [false, true]) {
          const fragments = INPUTS.flatMap((input, call) =>
            cut(input).map((part, piece) =>
              fragment(
                INDEXES[indexes](call),
                IDS[ids](call, piece),
                piece === 0 || repeatsName ? 'get_order' : '',
                part,
              ),
            ),
          );
          expect(await inputsOf(fragments), JSON.stringify(fragments)).toEqual(INPUTS);
        }
      }
    });
  });

  const [a, b] = INPUTS;
  const head = (index, id, input = '') => fragment(index, id, 'get_order', input);
  const rest = (index, id, input) => fragment(index, id, undefined, input);

  test.each([
    ['interleaved by index', [head(0, 'a'), head(1, 'b'), rest(1, null, b), rest(0, null, a)], INPUTS],
    ['interleaved by id', [head(0, 'a'), head(0, 'b'), rest(0, 'a', a), rest(0, 'b', b)], INPUTS],
    ['with an index for each fragment', [head(0, 'a'), rest(1, null, a), head(2, 'b'), rest(3, null, b)], INPUTS],
    ['named last', [rest(0, 'a', a), head(0, null), rest(1, 'b', b), head(1, null)], INPUTS],
    ['with no arguments', [head(0, 'a'), head(0, 'b', '{}'), head(0, 'c', a)], ['{}', '{}', a]],
    ['that are alike', [head(0, 'a', a), head(0, 'b', a)], [a, a]],
    ['sent again whole', [head(0, 'a'), rest(0, null, a), head(0, 'a', a)], [a]],
    ['closed by an empty fragment', [head(0, 'a', a), head(0, 'a'), rest(1, 'b', '')], [a]],
    ['padded with {}', [head(0, 'a', '{}'), rest(0, null, a), rest(0, null, '{}')], [a]],
    ['with {} inside', [head(0, 'a', a.slice(0, -3)), rest(0, null, '{}'), rest(0, null, '}')], [a]],
    ['with broken arguments', [head(0, 'a', '{"id":'), head(0, 'b', b)], ['{"id":', b]],
  ])('%s', async (_how, fragments, inputs) => {
    expect(await inputsOf(fragments)).toEqual(inputs);
  });
});
