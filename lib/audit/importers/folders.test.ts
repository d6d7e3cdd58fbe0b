import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sumOf } from '../../core/sum';
import { otlp, span } from './testing/formats';
import { audit, healthyRun, jsonl } from './testing/logs';

const tokensOf = ({ rows }) => sumOf(rows, ({ tokens }) => tokens);

const line = (type, message, more) => ({
  type,
  sessionId: 's',
  cwd: '/code/shop',
  timestamp: '2026-05-01T09:00:00Z',
  message: { role: type, ...message },
  ...more,
});
const said = (content, more) => line('user', { content }, more);
const replied = (number, content = 'Done.', more = {}, usage = {}) =>
  line(
    'assistant',
    {
      id: `msg_0123456789abcdef${number}`,
      model: 'claude-sonnet-4-6',
      content,
      usage: { input_tokens: 1000, output_tokens: 100, ...usage },
    },
    more,
  );
const SIDE = { isSidechain: true, agentId: 'a1' };
const SESSION = [
  { type: 'mode', mode: 'normal' },
  said('<command-name>/model</command-name>'),
  said('<local-command-stdout>Set model</local-command-stdout>'),
  said(
    '<command-message>review</command-message>\n<command-name>/review</command-name>\n<command-args>the cart</command-args>',
  ),
  replied(1, [{ type: 'tool_use', id: 't', name: 'Agent', input: {} }]),
  said([{ type: 'tool_result', tool_use_id: 't', content: 'Fine' }], { toolUseResult: { agentId: 'a1' } }),
  replied(2),
];
const SUB_AGENT = jsonl(said('Look', SIDE), replied(3, 'Fine', SIDE));

test.each(['p/s/subagents/agent-a1.jsonl', 'p/agent-a1.jsonl'])('a Claude Code session takes in %s', async (name) => {
  const { rows, messages } = await audit({
    [name]: SUB_AGENT,
    'p/s/subagents/agent-a1.meta.json': { agentType: 'Explore' },
    'p/s.jsonl': jsonl(...SESSION),
    'p/unused.jsonl': jsonl({ type: 'mode', sessionId: 'unused' }),
    'p/state.db': 'SQLite',
  });
  expect(rows).toMatchObject([
    { task: '/review the cart', project: 'shop', date: '2026-05-01T09:00:00.000Z', steps: 3, tokens: 3300 },
  ]);
  expect(messages).toEqual([
    'note: Not read as logs: p/s/subagents/agent-a1.meta.json.',
    'note: Not read as logs: p/state.db.',
    'note: p/unused.jsonl holds no run.',
  ]);
});

test('a resumed session leaves its parent whole, whichever name sorts first', async () => {
  const parent = [said('Fix it', { uuid: 'first' }), replied(1)];
  const resumed = jsonl(...parent, said('Ship it'), replied(2)).replaceAll('"s"', '"resumed"');
  const { rows } = await audit({ 'p/resumed.jsonl': resumed, 'p/s.jsonl': jsonl(...parent) });
  expect(rows).toMatchObject([
    { task: 'Fix it', steps: 1 },
    { task: 'Ship it', steps: 1 },
  ]);
});

test.each(['.claude/', '/projects/backup/'])(
  "in an agent's own folder %j, what is no session is named",
  async (home) => {
    const files = { [`${home}projects/p/s.jsonl`]: jsonl(said('Hi'), replied(1)), [`${home}ide/state.json`]: { a: 1 } };
    await expect(audit(files)).rejects.toThrow('state.json is not in a known format');
    const { rows, messages } = await audit({ ...files, [`${home}history.jsonl`]: jsonl(said('Hi')) });
    expect(rows).toHaveLength(1);
    expect(messages).toContain(`note: Not read as logs: ${home}ide/state.json.`);
  },
);

test('a session without its sub-agents says that their cost is missing', async () => {
  expect((await audit({ log: jsonl(...SESSION) })).messages).toEqual([expect.stringMatching(/^warning.*sub-agents/)]);
});

test("an advisor's call is billed at its own model's price", async () => {
  const iterations = [
    { type: 'message', input_tokens: 1000 },
    { type: 'advisor_message', model: 'claude-opus-4-6', input_tokens: 10_000, output_tokens: 400 },
  ];
  const { rows } = await audit({ log: jsonl(said('Hi'), replied(1, 'Done.', {}, { iterations })) });
  expect(rows).toMatchObject([{ tokens: 11_500, costUsd: 0.0645, model: 'claude-sonnet-4-6', ending: 'answered' }]);
});

const item = (payload) => ({ type: 'response_item', payload });
const header = (id, more) => ({ type: 'session_meta', payload: { id, ...more } });
const asked = (text) => item({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] });
const ran = (call_id, output, total_tokens) => [
  item({ type: 'function_call', name: 'exec_command', call_id, arguments: '{}' }),
  { type: 'token_usage_record', payload: { usage: { input_tokens: 90, output_tokens: total_tokens / 10 } } },
  {
    type: 'event_msg',
    payload: {
      type: 'token_count',
      info: {
        total_token_usage: { total_tokens },
        last_token_usage: { input_tokens: 90, output_tokens: total_tokens / 10 },
      },
    },
  },
  item({ type: 'function_call_output', call_id, output }),
];
const PARENT = [
  header('parent'),
  asked('<environment_context>\n<cwd>/</cwd></environment_context>'),
  asked('Build it'),
  ...ran('a', 'ok', 100),
];
const branch = (id, more) => jsonl(header(id, more), ...PARENT, asked('Test it'), ...ran('b', 'ok', 200));

/** A zstd frame of one block that is stored as it is. */
function zstd(text) {
  const block = Buffer.alloc(3);
  block.writeUIntLE(Buffer.byteLength(text) * 8 + 1, 0, 3);
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58]), block, Buffer.from(text)]);
}

test("a Codex fork's copy of its parent counts once, whichever is read first", async () => {
  const [parent, fork] = [zstd(jsonl(...PARENT)), branch('fork', { forked_from_id: 'parent' })];
  const inOrder = await audit({ 'd/1.jsonl.zst': parent, 'd/2.jsonl': fork });
  expect(inOrder.rows).toMatchObject([
    { task: 'Build it', steps: 1, tokens: 100 },
    { task: 'Test it', steps: 1, proposedCalls: 1, tokens: 110 },
  ]);
  expect(tokensOf(await audit({ fork, parent }))).toBe(210);
  expect((await audit({ 'd/1.jsonl': fork, 'd/2.jsonl.zst': parent })).rows).toHaveLength(2);
  expect(tokensOf(await audit({ fork }))).toBe(210);
  expect(tokensOf(await audit({ parent, stranger: jsonl(header('other'), ...PARENT.slice(1)) }))).toBe(200);
});

test('a Codex sub-agent joins its session, without the history that it inherited', async () => {
  const child = branch('child', { source: { subagent: { thread_spawn: { parent_thread_id: 'parent' } } } });
  const { rows } = await audit({ 'd/2.jsonl': child, 'd/1.jsonl': jsonl(...PARENT) });
  expect(rows).toMatchObject([{ id: 'parent', steps: 2, tokens: 210 }]);
});

test.each([
  ['Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code 2\nOutput:\n', 1],
  ['{"output":"no","metadata":{"exit_code":1,"duration_seconds":0.1}}', 1],
  ['Chunk ID: 1\nProcess exited with code 0\nOutput:\nProcess exited with code 2', 0],
  ['Chunk ID: 1\nProcess running with session ID 7\nOutput:\nExit code: 2', 0],
])("reads Codex's exit code in %j", async (output, toolErrors) => {
  expect((await audit({ log: jsonl(header('s'), asked('Go'), ...ran('a', output, 100)) })).rows).toMatchObject([
    { toolErrors },
  ]);
});

test('a log counts once however it is packed, while equal trials in one log all count', async () => {
  const log = jsonl(healthyRun(), healthyRun());
  const { rows, messages } = await audit({ one: log, two: gzipSync(log) });
  expect(rows.map(({ id }) => id)).toEqual(['one#1', 'one#2']);
  expect(messages).toEqual(['warning: two: left out 2 runs that the audit already has.']);
  const session = jsonl(said('Hi'), replied(1));
  expect(tokensOf(await audit({ log: `${session}\n${session.replaceAll('"s"', '"resumed"')}` }))).toBe(1100);
});

test('every run of a cut-off log is marked, and a cut gzip gives all that it holds', async () => {
  const log = jsonl(...Array.from({ length: 300 }, (_, id) => healthyRun({ id })));
  const packed = gzipSync(log, { level: 0 });
  const [plain, unpacked] = [
    await audit({ log: log.slice(0, 50_000) }),
    await audit({ log: packed.subarray(0, 70_000) }),
  ];
  expect(unpacked.rows.length).toBeGreaterThanOrEqual(plain.rows.length);
  for (const { rows } of [plain, unpacked])
    expect(rows.filter(({ isCutOff }) => isCutOff).length).toBe(rows.length || NaN);
  expect((await audit({ log })).rows.some(({ isCutOff }) => isCutOff)).toBe(false);
});

test.each(['', '\n{"messages":[{"role":"assistant","content":"Hi"}]}'])(
  "reads Python's NaN, and leaves it in text",
  async (more) => {
    const log = JSON.stringify(healthyRun({ id: 'a \\" NaN', score: 1, low: 2 }))
      .replace(':1,', ':NaN,')
      .replace(':2}', ':-Infinity}');
    const { rows, messages } = await audit({ log: log + more });
    expect([rows[0].id, messages]).toEqual(['a \\" NaN', []]);
  },
);

test("prices a trace at its provider's rates", async () => {
  const call = {
    'gen_ai.operation.name': 'chat',
    'gen_ai.request.model': 'openai/gpt-oss-120b',
    'gen_ai.usage.input_tokens': '1000',
    'gen_ai.completion.0.content': 'Hi',
  };
  const costAt = async (more) => (await audit({ log: otlp(span('a', 0, { ...call, ...more })) })).rows[0].costUsd;
  expect(await costAt({})).toBeNull();
  expect(await costAt({ 'gen_ai.provider.name': 'groq' })).toBeGreaterThan(0);
});
