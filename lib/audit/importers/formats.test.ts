import { expect, test } from 'vitest';
import { FORMATS, GIST, otlp, span } from './testing/formats';
import { gist, jsonl, read } from './testing/logs';
import { readUsage } from './usage';

test.each(FORMATS)('reads %s: %s', async (format, _shape, content) => {
  const { runs, problems, notes } = await read(content);
  expect({ problems, notes }).toEqual({ problems: [], notes: [] });
  expect(runs.map((run) => [run.format, gist(run)])).toEqual([[format, GIST]]);
});

test('reads Gemini, whose calls may have no id and whose errors are a key', async () => {
  const contents = [
    { role: 'user', parts: [{ text: '包裹在哪里?' }] },
    { role: 'model', parts: [{ function_call: { name: 'track', args: { id: 7 } } }] },
    { role: 'user', parts: [{ functionResponse: { name: 'track', response: { error: '未找到' } } }] },
  ];
  const { runs } = await read({ systemInstruction: { parts: [{ text: 'Be brief.' }] }, contents });
  expect(gist(runs[0])).toEqual([
    'system: Be brief.',
    'user: 包裹在哪里?',
    'call: track {"id":7}',
    'error: {"error":"未找到"}',
  ]);
});

test('a call that two layers trace is one step, with the usage that either has', async () => {
  const chat = { 'gen_ai.operation.name': 'chat' };
  const outer = span('a', 0, { ...chat, 'gen_ai.usage.input_tokens': '90', 'gen_ai.usage.output_tokens': '4' });
  const inner = span('b', 0, { ...chat, 'gen_ai.completion.0.content': 'Hello' }, { parentSpanId: 'a' });
  const { runs } = await read(otlp(outer, inner));
  expect(runs[0].messages).toMatchObject([{ text: 'Hello', usage: { input: 90, output: 4 } }]);
});

test("reads the events of Codex's exec command, to a call that never ended", async () => {
  const command = (id, more) => ({ id, type: 'command_execution', command: 'ls', ...more });
  const { runs } = await read(
    jsonl(
      { type: 'thread.started', thread_id: 't' },
      { type: 'item.started', item: command('a') },
      { type: 'item.completed', item: command('a', { aggregated_output: 'denied', status: 'failed' }) },
      { type: 'item.started', item: command('b') },
    ),
  );
  expect(gist(runs[0])).toEqual(['call: shell {"command":"ls"}', 'error: denied', 'call: shell {"command":"ls"}']);
});

test('Codex bills a turn once, however often the count is sent', async () => {
  const usage = { input_tokens: 100, cached_input_tokens: 60, output_tokens: 10, total_tokens: 110 };
  const count = {
    type: 'event_msg',
    payload: { type: 'token_count', info: { total_token_usage: usage, last_token_usage: usage } },
  };
  const call = {
    type: 'response_item',
    payload: { type: 'custom_tool_call', call_id: 'c', name: 'apply_patch', input: '+a' },
  };
  const { runs } = await read(jsonl(call, count, count));
  expect(runs[0].messages).toMatchObject([
    { calls: [{ input: '{"input":"+a"}' }], usage: { input: 100, output: 10, cacheRead: 60 } },
  ]);
});

test.each([
  [{ prompt_tokens: 100, completion_tokens: 20, total_tokens: 120, prompt_tokens_details: { cached_tokens: 60 } }],
  [{ input_tokens: 40, output_tokens: 20, cache_read_input_tokens: 60 }],
  [
    {
      promptTokenCount: 100,
      candidatesTokenCount: 5,
      thoughtsTokenCount: 15,
      cachedContentTokenCount: 60,
      totalTokenCount: 120,
    },
  ],
  [
    {
      input_tokens: 100,
      output_tokens: 20,
      input_token_details: { cache_read: 60 },
      output_token_details: { reasoning: 15 },
    },
  ],
  [{ input: 40, input_cached_tokens: 60, output: 5, output_reasoning_tokens: 15, total: 120 }],
])('counts cached and reasoning tokens once in %j', (usage) => {
  expect(readUsage(usage)).toEqual({ input: 100, output: 20, cacheRead: 60 });
});

test('a usage with no input count gets it from the total, or is no bill', () => {
  expect(readUsage({ prompt_tokens: null, completion_tokens: 20, total_tokens: 120 })).toEqual({
    input: 100,
    output: 20,
  });
  expect(readUsage({ completion_tokens: 20 })).toBeUndefined();
});
