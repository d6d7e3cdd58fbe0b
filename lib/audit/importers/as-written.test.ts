import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePrinted } from './printed';
import { GIST, otlp, span } from './testing/formats';
import { chatRun, gist, jsonl, read } from './testing/logs';
import { agentsTrace, asAttributes, bareSpans, chat, logRecords, printed } from './testing/traces';

const exchange = (messages, end) => ({
  request: { messages: messages.slice(0, end) },
  response: { choices: [{ message: messages[end] }] },
});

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
  const { runs, warnings } = await read(jsonl(...agentsTrace));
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

test('running totals in a Claude Code stream count once, and start again with each command', async () => {
  const turn = (id, turns) => [
    { type: 'assistant', message: { id, role: 'assistant', content: id, usage: { input_tokens: 100 } } },
    {
      type: 'result',
      subtype: 'success',
      modelUsage: { claude: { inputTokens: 100 * turns, outputTokens: 10 * turns, costUSD: turns } },
    },
  ];
  const { runs } = await read(jsonl(...turn('a', 1), ...turn('b', 2), ...turn('c', 1)));
  expect(runs).toMatchObject([{ costUsd: 3, messages: Array(3).fill({ usage: { input: 100, output: 10 } }) }]);
});
