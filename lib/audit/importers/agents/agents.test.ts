import { expect, test } from 'vitest';
import { audit, chatCall, gist, jsonl, read } from '../testing/logs';

const [TASK, ERROR, ARGS] = ['Fix the build', 'make: no rule', { command: 'make' }];
const CALL = `call: bash ${JSON.stringify(ARGS)}`;
const user = { role: 'user', content: TASK };
const usage = { prompt_tokens: 900, completion_tokens: 100 };
const calling = { role: 'assistant', content: null, tool_calls: [chatCall('c', 'bash', ARGS)] };
const response = { id: 'r', usage, choices: [{ message: calling }] };
const failed = { role: 'user', content: `<returncode>2</returncode>${ERROR}` };

const action = { id: 1, source: 'agent', action: 'run', args: ARGS };
const events = [
  { id: 0, source: 'user', action: 'message', args: { content: TASK } },
  { ...action, tool_call_metadata: { function_name: 'bash', tool_call_id: 'c', model_response: response } },
  { id: 2, cause: 1, observation: 'run', content: ERROR, extras: { metadata: { exit_code: 2 } } },
];
const newEvents = [
  { kind: 'MessageEvent', source: 'user', llm_message: { content: [{ type: 'text', text: TASK }] } },
  { kind: 'ActionEvent', id: 'a', thought: [], tool_name: 'bash', action: ARGS, llm_response_id: 'r' },
  { kind: 'ObservationEvent', action_id: 'a', observation: { content: ERROR, is_error: true } },
];
const metrics = { token_usages: [{ response_id: 'r', ...usage }] };

const geminiHeader = { sessionId: 's', projectHash: 'p' };
const geminiUser = { id: '1', timestamp: '2026-01-01', type: 'user', content: [{ text: TASK }] };
const geminiReply = { id: '2', timestamp: '2026-01-01', type: 'gemini', content: '' };
const geminiWhole = {
  ...geminiReply,
  tokens: { input: 900, output: 60, thoughts: 40, cached: 500, total: 1000 },
  toolCalls: [{ id: 'c', name: 'bash', args: ARGS, result: [{ functionResponse: { response: { error: ERROR } } }] }],
};

const LOGS = [
  [
    'ATIF',
    'steps',
    {
      schema_version: 'ATIF-v1.6',
      steps: [
        { source: 'user', message: TASK },
        {
          source: 'agent',
          message: '',
          metrics: usage,
          tool_calls: [{ tool_call_id: 'c', function_name: 'bash', arguments: ARGS }],
          observation: { results: [{ content: ERROR }] },
        },
      ],
    },
  ],
  [
    'SWE-agent',
    'commands in text, after a demonstration',
    {
      trajectory: [{ response: '', action: 'make\n', observation: ERROR }],
      history: [
        { role: 'user', content: 'An example', is_demo: true },
        user,
        { role: 'assistant', agent: 'main', content: '', action: 'make\n' },
      ],
      info: { model_stats: { tokens_sent: 900, tokens_received: 100 } },
    },
  ],
  [
    'mini-swe-agent',
    'commands in text',
    {
      info: { exit_status: 'Submitted' },
      messages: [user, { role: 'assistant', content: '```bash\nmake\n```', extra: { response } }, failed],
    },
  ],
  [
    'mini-swe-agent',
    'function calls',
    {
      trajectory_format: 'mini-swe-agent-1.1',
      messages: [
        user,
        { ...calling, extra: { response } },
        { role: 'tool', tool_call_id: 'c', content: ERROR },
        { role: 'exit', content: '' },
      ],
    },
  ],
  [
    'mini-swe-agent',
    'the Responses API',
    {
      trajectory_format: 'mini-swe-agent-1.1',
      messages: [
        user,
        {
          object: 'response',
          usage,
          output: [{ type: 'function_call', call_id: 'c', name: 'bash', arguments: JSON.stringify(ARGS) }],
        },
        { type: 'function_call_output', call_id: 'c', output: ERROR },
      ],
    },
  ],
  ['OpenHands', 'events', events],
  ['OpenHands', 'evaluation output in pairs', { instance_id: 'i', history: [events.slice(0, 1), events.slice(1)] }],
  ['OpenHands', 'evaluation output since version 1', { instance_id: 'i', history: newEvents, metrics }],
  [
    'Inspect',
    'a reply with reasoning',
    {
      eval: { task: 'build' },
      samples: [
        {
          id: 1,
          messages: [
            user,
            { ...calling, id: 'm', content: [{ type: 'reasoning', reasoning: 'Try it.' }] },
            { role: 'tool', tool_call_id: 'c', content: '', error: { message: ERROR } },
          ],
          events: [{ event: 'model', output: { usage, choices: [{ message: { id: 'm' } }] } }],
        },
      ],
    },
  ],
  [
    'τ²-bench',
    "a user's own tools",
    {
      simulations: [
        {
          messages: [
            { role: 'assistant', content: 'Hi!' },
            user,
            { role: 'user', tool_calls: [{ id: 'u', name: 'reboot' }] },
            { role: 'tool', id: 'u', requestor: 'user', content: 'Done' },
            { ...calling, usage },
            { role: 'tool', id: 'c', content: ERROR, error: true },
          ],
        },
      ],
    },
  ],
  ['Gemini CLI', 'one object', { ...geminiHeader, messages: [geminiUser, geminiWhole] }],
  ['Gemini CLI', 'lines', jsonl(geminiHeader, geminiUser, geminiReply, { $set: { summary: 'A build' } }, geminiWhole)],
  [
    'OpenCode',
    'an export',
    {
      info: { id: 's' },
      messages: [
        { info: { role: 'user' }, parts: [{ type: 'text', text: TASK }] },
        {
          info: { role: 'assistant' },
          parts: [
            { type: 'step-start' },
            { type: 'tool', callID: 'c', tool: 'bash', state: { input: ARGS, error: ERROR } },
            {
              type: 'step-finish',
              tokens: { total: 1000, input: 400, output: 60, reasoning: 40, cache: { read: 500 } },
            },
          ],
        },
      ],
    },
  ],
];

test.each(LOGS)('reads %s: %s', async (format, _shape, content) => {
  const [, call, result] = gist((await read(content)).runs[0]).filter((line) => !line.startsWith('assistant'));
  expect([call, result]).toEqual([CALL, expect.stringContaining(ERROR)]);
  const { rows, messages } = await audit({ log: content });
  expect(messages).toEqual([]);
  expect(rows).toMatchObject([{ format, task: TASK, steps: 1, proposedCalls: 1, unanswered: 0, tokens: 1000 }]);
});

test('a reply that mini-swe-agent rejected is no call', async () => {
  const twice = { role: 'assistant', content: '```bash\nls\n```\n```bash\npwd\n```' };
  const messages = [user, twice, { role: 'user', content: 'One action, please.' }];
  expect((await audit({ log: { info: { exit_status: 'LimitsExceeded' }, messages } })).rows).toMatchObject([
    { steps: 1, proposedCalls: 0, outcome: 'LimitsExceeded' },
  ]);
});

test("joins the files of an OpenHands conversation's folder, in the order of their numbers", async () => {
  const [said, acted, seen] = newEvents;
  const files = { 'c/events/10.json': seen, 'c/events/8.json': said, 'c/events/9.json': acted };
  const { rows } = await audit({ ...files, 'c/base_state.json': { stats: { usage_to_metrics: { agent: metrics } } } });
  expect(rows).toMatchObject([{ task: TASK, proposedCalls: 1, toolErrors: 1, tokens: 1000 }]);
});

const thrice = (...messages) => [user, ...messages, ...messages, ...messages];
const cursorLine = { role: 'assistant', message: { content: [{ type: 'tool_use', name: 'Shell', input: ARGS }] } };

test.each([
  [
    'calls with no results, as Cursor writes',
    jsonl(...thrice(cursorLine, { type: 'turn_ended' })),
    /none of its calls has a result/,
  ],
  ['commands in text', thrice({ role: 'assistant', content: 'Action: search[tea]' }, user), /commands as text/],
  ['calls under an unknown key', thrice({ role: 'assistant', invocations: [ARGS] }, user), /read as empty/],
  [
    'results alone',
    thrice({ role: 'assistant', content: 'On it' }, { role: 'tool', content: ERROR }),
    /calls were not understood/,
  ],
])('gives no clean bill to %s', async (_what, log, cause) => {
  const { rows, messages } = await audit({ log });
  expect(rows).toMatchObject([{ misread: expect.stringMatching(cause) }]);
  expect(messages[0]).toMatch(/^problem/);
});
