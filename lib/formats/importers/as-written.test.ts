import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePrinted } from './printed';
import { GIST, otlp, span } from './testing/formats';
import { chatRun, gist, healthyRun, jsonl, read } from './testing/logs';

const CHAT = { 'gen_ai.operation.name': 'chat' };
const chat = healthyRun().messages;
const exchange = (messages, end) => ({
  request: { messages: messages.slice(0, end) },
  response: { choices: [{ message: messages[end] }] },
});
const asAttributes = (messages, end) => ({
  ...CHAT,
  'input.value': JSON.stringify({ messages: messages.slice(0, end) }),
  'output.value': JSON.stringify(messages[end]),
});
const printed = (id, attributes) =>
  inspect({ resource: {}, traceId: 't', id, timestamp: 1.77e15, attributes }, { depth: 3 });

test('reads any text back as Node printed it', () => {
  const awkward = fc.constantFrom(
    "'",
    '"',
    '`',
    '\\',
    '\n',
    '\x01',
    '${',
    ' +',
    '[Object]',
    'key:',
    '包',
    'a'.repeat(70),
  );
  fc.assert(
    fc.property(fc.array(fc.string({ unit: awkward })), (texts) => {
      expect(parsePrinted(inspect({ 'a.b': texts, c: undefined }))).toEqual({ 'a.b': texts, c: null });
    }),
    { seed: 1 },
  );
});

test.each([
  ['Node', printed],
  [
    'Python',
    (id, attributes) => JSON.stringify({ name: 'chat', context: { trace_id: 't', span_id: id }, attributes }, null, 4),
  ],
])("reads the console exporter of %s among a program's other output", async (_language, print) => {
  const lines = ['> agent', print('a', asAttributes(chat, 1)), 'Retrying {', print('b', asAttributes(chat, 3))];
  const { runs, problems, notes } = await read(lines.join('\n').replaceAll('\n', ' \r\n'));
  expect([runs.map(gist), problems]).toEqual([[GIST], []]);
  expect(notes).toEqual(["log: left out the program's other output (2 times)."]);
});

test('a request that the console cut short does not pass for a new message of the user', async () => {
  const long = chatRun([['track', { id: 'P-7' }, 'x'.repeat(10_000)]]).messages;
  const { runs, notes } = await read([1, 3].map((end) => printed(`s${end}`, asAttributes(long, end))).join('\n'));
  expect(gist(runs[0])).toEqual(GIST.toSpliced(2, 1));
  expect(notes).toEqual([expect.stringContaining('cut short')]);
});

const typed = (value) =>
  Array.isArray(value)
    ? { arrayValue: { values: value.map(typed) } }
    : typeof value === 'object' && value
      ? { kvlistValue: { values: Object.entries(value).map(([key, each]) => ({ key, value: typed(each) })) } }
      : { stringValue: value };

function logRecords(messages) {
  const records = [1, 3].flatMap((end) =>
    messages.slice(0, end + 1).map(({ role, ...body }, index) => ({
      ...{ traceId: 't', spanId: `s${end}`, timeUnixNano: `177000001${end}000000000` },
      eventName: index === end ? 'gen_ai.choice' : `gen_ai.${role}.message`,
      body: typed(index === end ? { message: body } : body),
    })),
  );
  return { resourceLogs: [{ scopeLogs: [{ logRecords: records }] }] };
}
const bareSpans = otlp(...[1, 3].map((end) => span(`s${end}`, end, { ...CHAT, 'gen_ai.usage.input_tokens': '90' })));

test('joins messages in log records to their spans, whichever come first', async () => {
  for (const content of [jsonl(bareSpans, logRecords(chat)), jsonl(logRecords(chat), bareSpans)]) {
    const { runs, warnings } = await read(content);
    expect([runs.map(gist), warnings]).toEqual([[GIST], []]);
    expect(runs[0].messages[1].usage.input).toBe(90);
  }
});

test.each([
  ['log records alone', logRecords(chat), /without their spans/],
  ['spans alone', bareSpans, /without their content/],
  [
    'calls with no arguments',
    jsonl(
      bareSpans,
      logRecords(chat.with(1, { role: 'assistant', tool_calls: [{ id: 'c0', function: { name: 'track' } }] })),
    ),
    /without their content/,
  ],
])('warns of %s', async (_lack, content, warning) => {
  expect((await read(content)).warnings).toEqual([expect.stringMatching(warning)]);
});

test('a span whose last attributes were dropped is read from its whole request', async () => {
  const { 'output.value': _dropped, ...kept } = asAttributes([...chat, chat[0], chat[3]], 5);
  const cut = span('a', 0, { ...kept, 'llm.input_messages.0.message.content': 'Where' }, { droppedAttributesCount: 9 });
  const { runs, warnings } = await read(otlp(cut));
  expect(gist(runs[0])).toEqual([...GIST, GIST[0]]);
  expect(warnings).toEqual([expect.stringContaining('OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT')]);
});

test.each([
  ["a proxy's log", exchange],
  [
    'a trace for each call',
    (messages, end, index) => otlp(span('s', index, asAttributes(messages, end), { traceId: `t${index}` })),
  ],
])('tells apart runs that go on at once, in %s', async (_form, write) => {
  const other = chatRun([['weigh', {}, '2 kg']]).messages.with(0, { role: 'user', content: 'How heavy?' });
  const calls = [
    [other, 1],
    [chat, 1],
    [chat, 3],
    [other, 3],
  ];
  const { runs } = await read(jsonl(...calls.map(([messages, end], index) => write(messages, end, index))));
  expect(runs.map(gist)).toEqual([gist((await read(other)).runs[0]), GIST]);
});

test('a run stays one though its prompt changes and its history is trimmed', async () => {
  const { messages } = chatRun([1, 2].map((day) => ['weigh', { day }, `${day} kg`]));
  const sent = [1, 3, 5].map((end) => exchange(messages, end));
  for (const [second, { request }] of sent.entries())
    request.messages.unshift({ role: 'system', content: `${second} s` });
  sent[2].request.messages.splice(2, 2);
  expect((await read(jsonl(...sent))).runs.map(gist)).toEqual([
    ['system: 0 s', ...gist((await read(messages)).runs[0])],
  ]);
});

test('reads the traces of the OpenAI Agents SDK, whose clock can tie a tool with the next turn', async () => {
  const at = (ms) => `2026-03-01T02:00:00.00${ms}Z`;
  const made = (id, parent_id, from, to, span_data) => ({
    trace_id: 't',
    id,
    parent_id,
    started_at: at(from),
    ended_at: at(to),
    span_data,
  });
  const turn = { type: 'custom', data: { sdk_span_type: 'turn', usage: { input_tokens: 90, output_tokens: 4 } } };
  const { runs, warnings } = await read(
    jsonl(
      { object: 'trace', id: 't', workflow_name: 'Desk' },
      made('r1', 't1', 0, 2, { type: 'response' }),
      made('f', 't1', 3, 3, { type: 'function', name: 'track', input: '{"id":"P-7"}', output: 'At the Leeds depot' }),
      made('t1', null, 0, 3, turn),
      made('r2', null, 3, 6, { type: 'response' }),
    ),
  );
  expect([gist(runs[0]), warnings]).toEqual([GIST.slice(1, 3), []]);
  expect(runs[0].messages[0]).toMatchObject({ calls: [{ name: 'track' }], usage: { input: 90, output: 4 } });
});

test.each([
  ['its result', (result) => result],
  ['its steps', ({ steps }) => steps],
  ['a step a line', ({ steps }) => jsonl(...steps)],
])("reads what the AI SDK's loop gives: %s", async (_form, write) => {
  const { generateText, jsonSchema, stepCountIs } = await import('ai');
  const { MockLanguageModelV3 } = await import('ai/test');
  const replies = [
    { type: 'tool-call', toolCallId: 'c0', toolName: 'track', input: '{"id":"P-7"}' },
    { type: 'text', text: 'In Leeds.' },
  ];
  const usage = { inputTokens: { total: 90, cacheRead: 60 }, outputTokens: { total: 4 } };
  const doGenerate = async () => ({
    content: [replies.shift()],
    finishReason: { unified: 'tool-calls' },
    usage,
    warnings: [],
  });
  const track = { inputSchema: jsonSchema({}), execute: () => Promise.reject(new Error('No such parcel')) };
  const model = new MockLanguageModelV3({ doGenerate });
  const { runs } = await read(
    write(await generateText({ model, tools: { track }, prompt: 'Where?', stopWhen: stepCountIs(5) })),
  );
  expect(runs.map(gist)).toEqual([[GIST[1], 'error: No such parcel', GIST[3]]]);
  expect(runs[0].messages.flatMap((message) => message.usage ?? [])).toEqual(
    Array(2).fill({ input: 90, output: 4, cacheRead: 60 }),
  );
});

test("a Claude Code stream comes to its result line's bill, less that of the session it resumes", async () => {
  const reply = (id, text) => ({
    type: 'assistant',
    message: { id, role: 'assistant', content: text, usage: { input_tokens: 100, output_tokens: 1 } },
  });
  const bill = (outputTokens, costUSD) => ({ claude: { inputTokens: 200, outputTokens, costUSD } });
  const result = {
    type: 'result',
    subtype: 'success',
    modelUsage: bill(900, 9),
    model_usage_since_last_result: bill(82, 0.5),
  };
  const { runs, problems } = await read(
    jsonl({ type: 'new-kind', sessionId: 's' }, reply('a', 'a'), reply('b', 'bbbbb'), result),
  );
  expect(problems).toEqual([]);
  expect(runs).toMatchObject([{ costUsd: 0.5, messages: [{ usage: { output: 21 } }, { usage: { output: 61 } }] }]);
});
