import { describe, expect, it } from 'vitest';
import { InputError } from '../core/errors';
import { GET_ORDER } from '../cost/testing/fixtures';
import { estimateRequest, openRequest } from './estimate-request';

const [system, task, input, result] = ['Be brief.', 'Where is A-1?', '{"id":"A-1"}', '{"status":"late"}'];
const { name, description, parameters } = GET_ORDER;

const CHAT = {
  messages: [
    { role: 'developer', content: system },
    { role: 'user', content: [{ type: 'text', text: task }] },
    { role: 'assistant', content: null, tool_calls: [{ id: 'c', function: { name, arguments: input } }] },
    { role: 'tool', tool_call_id: 'c', content: result },
  ],
  tools: [{ type: 'function', function: GET_ORDER }],
};
const RESPONSES = {
  instructions: system,
  input: [
    { role: 'user', content: task },
    { type: 'function_call', call_id: 'c', name, arguments: input },
    { type: 'function_call_output', call_id: 'c', output: result },
  ],
  tools: [{ type: 'function', ...GET_ORDER }],
};
const ANTHROPIC = {
  system,
  messages: [
    { role: 'user', content: task },
    { role: 'assistant', content: [{ type: 'tool_use', id: 'c', name, input: { id: 'A-1' } }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c', content: [{ type: 'text', text: result }] }] },
  ],
  tools: [{ name, description, input_schema: parameters }],
};
const GEMINI = {
  system_instruction: { parts: { text: system } },
  contents: [
    { role: 'user', parts: [{ text: task }] },
    { role: 'model', parts: [{ function_call: { id: 'c', name, args: { id: 'A-1' } } }] },
    { role: 'user', parts: [{ functionResponse: { id: 'c', name, response: { status: 'late' } } }] },
  ],
  tools: [{ codeExecution: null, functionDeclarations: [{ name, description, parameters_json_schema: parameters }] }],
};

const chat = (changes = {}) => ({ api: 'openai-chat', model: 'gpt-4o', request: { ...CHAT, ...changes } });
const responses = (changes = {}) => ({
  api: 'openai-responses',
  model: 'gpt-5',
  request: { ...RESPONSES, ...changes },
});
const anthropic = (changes = {}) => ({
  api: 'anthropic',
  model: 'claude-haiku-4-5',
  request: { ...ANTHROPIC, ...changes },
});
const gemini = (changes = {}) => ({ api: 'gemini', model: 'gemini-2.5-flash', request: { ...GEMINI, ...changes } });

it.each([chat(), responses(), anthropic(), gemini()])('reads one conversation from $api', async (line) => {
  const { context, uncounted } = await openRequest(line);
  expect(uncounted).toEqual([]);
  expect(context).toEqual({
    system,
    tools: [GET_ORDER],
    messages: [
      { role: 'user', text: task },
      { role: 'assistant', text: '', reasoning: '', calls: [{ id: 'c', name, input }] },
      { role: 'tool', callId: 'c', name, text: result, isError: false },
    ],
  });
});

describe('estimateRequest', () => {
  const hello = { messages: [{ role: 'user', content: 'Hello' }], tools: null };

  it('frames and prices a request, whatever bill comes with it', async () => {
    const estimate = await estimateRequest({ ...chat(hello), billed: { input: 999 } });
    expect(estimate).toEqual({ input: 8, ceiling: expect.any(Number), usd: 0.00002 });
    expect(estimate.ceiling).toBeGreaterThan(8);
  });

  it("prices a compatible host's model only where it is known", async () => {
    const line = { api: 'openai-compatible', model: 'qwen/qwen3-32b', request: hello };
    expect((await estimateRequest(line)).usd).toBeNull();
    expect((await estimateRequest({ ...line, host: 'api.groq.com' })).usd).toBeGreaterThan(0);
  });

  const schema = { name: 'answer', schema: parameters };
  it.each([
    ['an output schema', chat, { response_format: { type: 'json_schema', json_schema: schema } }],
    ['an output schema', responses, { text: { format: { type: 'json_schema', ...schema } } }],
    ['an output schema', anthropic, { output_config: { format: { type: 'json_schema', ...schema } } }],
    ['a named tool', chat, { tool_choice: { type: 'function', function: { name } } }],
    ['a forced tool', anthropic, { tool_choice: { type: 'any' } }],
    ['thinking', anthropic, { thinking: { type: 'enabled', budget_tokens: 1024 } }],
  ])('counts %s (%#)', async (_, lineOf, changes) => {
    const [plain, changed] = await Promise.all([lineOf(), lineOf(changes)].map(estimateRequest));
    expect(changed.input).toBeGreaterThan(plain.input);
  });

  it.each([
    ['image_url', chat({ messages: [{ role: 'user', content: [{ type: 'image_url', image_url: {} }] }] })],
    ['previous_response_id', responses({ previous_response_id: 'resp_1' })],
    ['web_search tool', responses({ tools: [{ type: 'web_search' }] })],
    ['stored reasoning', responses({ input: [{ type: 'reasoning', id: 'rs_1', summary: [] }] })],
    ['document', anthropic({ messages: [{ role: 'user', content: [{ type: 'document', source: {} }] }] })],
    ['inlineData', gemini({ contents: [{ parts: [{ inline_data: { data: 'AAAA' } }] }] })],
    ['cachedContent', gemini({ cachedContent: 'cachedContents/1' })],
  ])('names %s as uncounted, and gives no low ceiling', async (kind, line) => {
    const { uncounted, ceiling } = await estimateRequest(line);
    expect(uncounted).toEqual([kind]);
    expect(ceiling).toBeGreaterThan(1_000_000);
  });

  it.each([
    ['It must be a map', null],
    ['api: must be openai-chat, ', { ...chat(), api: 'soap' }],
    ['request: must be a map', { api: 'gemini', model: 'm' }],
    ['request.messages[0].role', chat({ messages: [{ role: 'narrator' }] })],
    ['request.input[0].arguments', responses({ input: [{ type: 'function_call', arguments: 4 }] })],
    ['request.messages: must be a list, not "hi"', anthropic({ messages: 'hi' })],
    ['request.contents[0].parts[0].text', gemini({ contents: [{ parts: [{ text: 4 }] }] })],
    ['request: nested', chat({ metadata: JSON.parse(`${'['.repeat(99)}${']'.repeat(99)}`) })],
  ])('refuses a fault at %s', async (place, line) => {
    await expect(estimateRequest(line)).rejects.toThrow(InputError);
    await expect(estimateRequest(line)).rejects.toThrow(place);
  });
});
