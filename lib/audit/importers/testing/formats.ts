import { chatCall, healthyRun, jsonl } from './logs';

// One small run, as each program writes it.
const [TASK, RESULT, ANSWER, ARGS] = ['Where is parcel P-7?', 'At the Leeds depot', 'In Leeds.', { id: 'P-7' }];
const INPUT = JSON.stringify(ARGS);
export const GIST = [`user: ${TASK}`, `call: track ${INPUT}`, `tool: ${RESULT}`, `assistant: ${ANSWER}`];

const chat = healthyRun().messages;
const [user, calling, result, answer] = chat;
const text = (words) => [{ type: 'text', text: words }];

const responses = [
  { role: 'user', content: [{ type: 'input_text', text: TASK }] },
  { type: 'reasoning', summary: [] },
  { type: 'function_call', call_id: 'c0', name: 'track', arguments: INPUT },
  { type: 'function_call_output', call_id: 'c0', output: RESULT },
  { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: ANSWER }] },
];
const anthropic = [
  user,
  { role: 'assistant', content: [{ type: 'tool_use', id: 'c0', name: 'track', input: ARGS }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c0', content: text(RESULT) }] },
  { role: 'assistant', content: text(ANSWER) },
];
const sdkCall = { toolCallId: 'c0', toolName: 'track' };
const sdk = (call, output) => [
  user,
  { role: 'assistant', content: [{ type: 'tool-call', ...sdkCall, ...call }] },
  { role: 'tool', content: [{ type: 'tool-result', ...sdkCall, ...output }] },
  answer,
];
const invocation = { state: 'result', step: 0, ...sdkCall, args: ARGS, result: RESULT };
const ui = (part) => [
  { role: 'user', parts: text(TASK) },
  { role: 'assistant', parts: [{ type: 'step-start' }, part, { type: 'step-start' }, ...text(ANSWER)] },
];
const chain = (call) => [
  { type: 'human', content: TASK },
  { type: 'ai', content: '', ...call },
  { type: 'tool', content: RESULT, tool_call_id: 'c0' },
  { type: 'ai', content: ANSWER },
];
const chained = chain({ tool_calls: [{ id: 'c0', name: 'track', args: ARGS }] });
const CLASSES = { human: 'HumanMessage', ai: 'AIMessage', tool: 'ToolMessage' };
const dumped = chained.map(({ type, ...kwargs }) => ({
  lc: 1,
  type: 'constructor',
  id: ['langchain', CLASSES[type]],
  kwargs,
}));

const at = (second) => `2026-03-01T02:00:${String(second).padStart(2, '0')}Z`;
const smith = (id, run_type, second, inputs, outputs) => ({
  id,
  trace_id: 't',
  name: 'track',
  run_type,
  start_time: at(second),
  end_time: at(second + 1),
  inputs,
  outputs,
});
const smithRuns = [
  smith('a', 'llm', 0, { messages: [dumped.slice(0, 1)] }, { generations: [[{ message: dumped[1] }]] }),
  smith('b', 'tool', 2, ARGS, { output: RESULT }),
  smith('c', 'llm', 4, { messages: [dumped.slice(0, 3)] }, { generations: [[{ message: dumped[3] }]] }),
];
const observation = (id, type, second, input, output) => ({
  id,
  traceId: 't',
  type,
  name: 'track',
  startTime: at(second),
  input: JSON.stringify(input),
  output: JSON.stringify(output),
});
const observations = [
  observation('c', 'GENERATION', 4, chat.slice(0, 3), answer),
  observation('b', 'TOOL', 2, ARGS, RESULT),
  observation('a', 'GENERATION', 0, [user], calling),
];

const keyed = (attributes) =>
  Object.entries(attributes).map(([key, value]) => ({
    key,
    value: { stringValue: typeof value === 'string' ? value : JSON.stringify(value) },
  }));
export const span = (spanId, second, attributes, extra) => ({
  traceId: 't',
  spanId,
  startTimeUnixNano: `17700000${10 + second}000000000`,
  endTimeUnixNano: `17700000${11 + second}000000000`,
  attributes: keyed(attributes),
  ...extra,
});
export const otlp = (...spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
const CHAT = { 'gen_ai.operation.name': 'chat' };
const parts = [
  { role: 'user', parts: [{ type: 'text', content: TASK }] },
  { role: 'assistant', parts: [{ type: 'tool_call', id: 'c0', name: 'track', arguments: ARGS }] },
  { role: 'tool', parts: [{ type: 'tool_call_response', id: 'c0', response: RESULT }] },
  { role: 'assistant', parts: [{ type: 'text', content: ANSWER }] },
];
const event = (name, attributes) => ({ name: `gen_ai.${name}`, attributes: keyed(attributes) });
const toolSpan = span('b', 2, {
  'gen_ai.operation.name': 'execute_tool',
  'gen_ai.tool.name': 'track',
  'gen_ai.tool.call.arguments': ARGS,
  'gen_ai.tool.call.result': RESULT,
});
const inferred = {
  'openinference.span.kind': 'LLM',
  'llm.input_messages.0.message.role': 'user',
  'llm.input_messages.0.message.content': TASK,
};
const OUT = 'llm.output_messages.0.message';

const line = (message, index) => ({
  type: message.role,
  sessionId: 's',
  uuid: `u${index}`,
  parentUuid: index ? `u${index - 1}` : null,
  message,
});

export const FORMATS = [
  ['OpenAI Chat', 'a bare list', chat],
  ['OpenAI Chat', 'a message a line', jsonl(...chat)],
  [
    'OpenAI Chat',
    'a request with its response',
    { request: { messages: chat.slice(0, 3) }, response: { choices: [{ message: answer }] } },
  ],
  [
    'OpenAI Chat',
    "a proxy's log of every request",
    jsonl(
      ...[1, 3].map((end) => ({
        request: { messages: chat.slice(0, end) },
        response: { choices: [{ message: chat[end] }] },
      })),
    ),
  ],
  [
    'OpenAI Chat',
    'arguments as an object',
    [
      user,
      { role: 'assistant', tool_calls: [{ id: 'c0', function: { name: 'track', arguments: ARGS } }] },
      result,
      answer,
    ],
  ],
  [
    'OpenAI Chat',
    'calls under additional_kwargs',
    [user, { role: 'assistant', additional_kwargs: { tool_calls: calling.tool_calls } }, result, answer],
  ],
  [
    'OpenAI Chat',
    'a function call',
    [
      user,
      { role: 'assistant', function_call: { name: 'track', arguments: INPUT } },
      { role: 'function', name: 'track', content: RESULT },
      answer,
    ],
  ],
  ['OpenAI Responses', 'a request', { input: responses }],
  [
    'OpenAI Responses',
    'a request with its response',
    { request: { input: responses.slice(0, 4) }, response: { output: responses.slice(4) } },
  ],
  ['Anthropic', 'a request', { messages: anthropic }],
  [
    'Anthropic',
    "the provider's own tool",
    [
      user,
      {
        role: 'assistant',
        content: [
          { type: 'server_tool_use', id: 'c0', name: 'track', input: ARGS },
          { type: 'mcp_tool_result', tool_use_id: 'c0', content: RESULT },
          ...text(ANSWER),
        ],
      },
    ],
  ],
  ['AI SDK', 'model messages', sdk({ input: ARGS }, { output: { type: 'text', value: RESULT } })],
  ['AI SDK', 'version 4 core messages', sdk({ args: ARGS }, { result: RESULT })],
  [
    'AI SDK',
    'UI messages',
    ui({ type: 'tool-track', toolCallId: 'c0', state: 'output-available', input: ARGS, output: RESULT }),
  ],
  ['AI SDK', 'version 4 UI parts', ui({ type: 'tool-invocation', toolInvocation: invocation })],
  [
    'AI SDK',
    'version 4 tool invocations',
    [user, { role: 'assistant', content: ANSWER, toolInvocations: [invocation] }],
  ],
  ['LangChain', 'flat messages', { messages: chained }],
  ['LangChain', 'messages_to_dict', chained.map((data) => ({ type: data.type, data }))],
  ['LangChain', 'dumps', dumped],
  [
    'LangChain',
    'calls under additional_kwargs',
    chain({ additional_kwargs: { tool_calls: [chatCall('c0', 'track', ARGS)] } }),
  ],
  ['LangSmith', 'a list of runs', { runs: smithRuns.toReversed() }],
  ['LangSmith', 'a tree', { id: 't', run_type: 'chain', outputs: {}, child_runs: smithRuns }],
  [
    'LangSmith',
    'posts and patches',
    jsonl(...smithRuns.flatMap(({ outputs, end_time, ...post }) => [post, { id: post.id, outputs, end_time }])),
  ],
  ['LangSmith', 'a root run alone', smith('t', 'chain', 0, { messages: chained.slice(0, 1) }, { messages: chained })],
  ['Langfuse', 'a download', { trace: { id: 't' }, observations }],
  ['Langfuse', 'a page of observations', { data: observations, meta: { page: 1 } }],
  [
    'OpenTelemetry',
    'GenAI messages',
    otlp(
      ...[1, 3].map((end) =>
        span(`s${end}`, end, {
          ...CHAT,
          'gen_ai.input.messages': parts.slice(0, end),
          'gen_ai.output.messages': [parts[end]],
        }),
      ),
      toolSpan,
    ),
  ],
  [
    'OpenTelemetry',
    'GenAI events',
    otlp(
      span('a', 0, CHAT, { events: [event('user.message', { content: TASK }), event('choice', { message: calling })] }),
      toolSpan,
      span('c', 4, CHAT, { events: [event('choice', { message: answer })] }),
    ),
  ],
  [
    'OpenTelemetry',
    'indexed GenAI attributes',
    otlp(
      span('a', 0, {
        ...CHAT,
        'gen_ai.prompt.0.content': TASK,
        'gen_ai.completion.0.tool_calls.0.name': 'track',
        'gen_ai.completion.0.tool_calls.0.arguments': INPUT,
      }),
      toolSpan,
      span('c', 4, { ...CHAT, 'gen_ai.completion.0.content': ANSWER }),
    ),
  ],
  [
    'OpenTelemetry',
    'OpenInference',
    jsonl(
      otlp(
        span('a', 0, {
          ...inferred,
          [`${OUT}.tool_calls.0.tool_call.function.name`]: 'track',
          [`${OUT}.tool_calls.0.tool_call.function.arguments`]: INPUT,
        }),
      ),
      otlp(
        span('b', 2, { 'openinference.span.kind': 'TOOL', 'tool.name': 'track', 'output.value': RESULT }),
        span('c', 4, { ...inferred, [`${OUT}.content`]: ANSWER }),
      ),
    ),
  ],
  [
    'Claude Code',
    'a transcript',
    jsonl({ type: 'summary', summary: 'A parcel' }, ...anthropic.map(line), { type: 'last-prompt' }),
  ],
  [
    'Codex',
    'a rollout',
    jsonl(
      { type: 'session_meta', payload: { id: 's' } },
      ...responses.map((payload) => ({ type: 'response_item', payload })),
    ),
  ],
  [
    'Codex',
    'an early rollout',
    jsonl({ id: 's', timestamp: at(0), instructions: null }, { record_type: 'state' }, ...responses),
  ],
];
