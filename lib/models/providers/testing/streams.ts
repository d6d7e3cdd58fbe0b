import { chatChunk } from './fake-server';

/** One turn, which each function below writes as its API would. */
export interface Turn {
  /** Always signed with `SIGNATURE`. */
  reasoning?: string;
  text?: string;
  calls?: { id: string; name: string; input: string }[];
  ending?: 'cut-off' | 'filtered';
}

export const SIGNATURE = 'c2lnbmVkIHRob3VnaHQ=';
/** What every turn is billed, in the port's terms. */
export const USAGE = { input: 120, output: 30, cacheRead: 80, reasoning: 10 };

const halves = (text = '') => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)].filter(Boolean);

function chat({ reasoning, text, calls = [], ending }: Turn) {
  const detail = (fields: object) => [{ type: 'reasoning.text', index: 0, ...fields }];
  const finish = ending ? { 'cut-off': 'length', filtered: 'content_filter' }[ending] : 'stop';
  const usage = {
    prompt_tokens: 120,
    completion_tokens: 30,
    prompt_tokens_details: { cached_tokens: 80 },
    completion_tokens_details: { reasoning_tokens: 10 },
  };
  return [
    ...halves(reasoning).map((piece) => chatChunk({ reasoning: piece, reasoning_details: detail({ text: piece }) })),
    ...(reasoning ? [chatChunk({ reasoning_details: detail({ signature: SIGNATURE }) })] : []),
    ...halves(text).map((content) => chatChunk({ content })),
    ...calls.map(({ id, name, input }, index) =>
      chatChunk({ tool_calls: [{ index, id, function: { name, arguments: input } }] }),
    ),
    { ...chatChunk({}, finish), usage },
  ];
}

function responses({ reasoning, text, calls = [], ending }: Turn) {
  const events: object[] = [];
  const add = (item: object, middle: object[], done = item) => {
    const output_index = events.length;
    events.push(
      { type: 'response.output_item.added', output_index, item },
      ...middle.map((event) => ({ ...event, output_index })),
      { type: 'response.output_item.done', output_index, item: done },
    );
  };
  if (reasoning) {
    const item = { type: 'reasoning', id: 'rs_1', encrypted_content: 'not final' };
    const deltas = halves(reasoning).map((delta) => ({
      type: 'response.reasoning_summary_text.delta',
      item_id: 'rs_1',
      summary_index: 0,
      delta,
    }));
    add(item, deltas, { ...item, encrypted_content: SIGNATURE });
  }
  if (text)
    add(
      { type: 'message', id: 'msg_1' },
      halves(text).map((delta) => ({ type: 'response.output_text.delta', item_id: 'msg_1', delta })),
    );
  for (const { id, name, input } of calls)
    add({ type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: input, status: 'completed' }, []);
  const usage = {
    input_tokens: 120,
    output_tokens: 30,
    input_tokens_details: { cached_tokens: 80 },
    output_tokens_details: { reasoning_tokens: 10 },
  };
  const incomplete_details = ending && {
    reason: { 'cut-off': 'max_output_tokens', filtered: 'content_filter' }[ending],
  };
  return [
    ...events,
    { type: ending ? 'response.incomplete' : 'response.completed', response: { usage, incomplete_details } },
  ];
}

function anthropic({ reasoning, text, calls = [], ending }: Turn) {
  const opening = { input_tokens: 40, cache_read_input_tokens: 80, output_tokens: 1 };
  const events: object[] = [{ type: 'message_start', message: { id: 'msg_1', usage: opening } }];
  const add = (content_block: object, deltas: object[]) => {
    const index = events.length;
    events.push(
      { type: 'content_block_start', index, content_block },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    );
  };
  if (reasoning)
    add({ type: 'thinking', thinking: '' }, [
      ...halves(reasoning).map((thinking) => ({ type: 'thinking_delta', thinking })),
      { type: 'signature_delta', signature: SIGNATURE },
    ]);
  if (text)
    add(
      { type: 'text', text: '' },
      halves(text).map((piece) => ({ type: 'text_delta', text: piece })),
    );
  for (const { id, name, input } of calls)
    add({ type: 'tool_use', id, name, input: {} }, [{ type: 'input_json_delta', partial_json: input }]);
  const stop_reason = ending ? { 'cut-off': 'max_tokens', filtered: 'refusal' }[ending] : 'end_turn';
  const usage = { output_tokens: 30, output_tokens_details: { thinking_tokens: 10 } };
  return [...events, { type: 'message_delta', delta: { stop_reason }, usage }, { type: 'message_stop' }];
}

function gemini({ reasoning, text, calls = [], ending }: Turn) {
  const parts = [
    ...halves(reasoning).map((piece) => ({ text: piece, thought: true })),
    ...halves(text).map((piece) => ({ text: piece })),
    ...calls.map(({ id, name, input }, index) => ({
      functionCall: { id, name, args: input },
      thoughtSignature: reasoning && index === 0 ? SIGNATURE : undefined,
    })),
  ];
  const finishReason = ending ? { 'cut-off': 'MAX_TOKENS', filtered: 'SAFETY' }[ending] : 'STOP';
  const usageMetadata = {
    promptTokenCount: 120,
    cachedContentTokenCount: 80,
    candidatesTokenCount: 20,
    thoughtsTokenCount: 10,
  };
  return [
    ...parts.map((part) => ({
      candidates: [{ content: { role: 'model', parts: [part] } }],
      usageMetadata: { promptTokenCount: 7 },
    })),
    { candidates: [{ finishReason }], usageMetadata },
  ];
}

export const EVENTS_OF = {
  openai: responses,
  anthropic,
  gemini,
  'openai-compatible': chat,
};
