// A loopback model that speaks all three APIs fully enough for their official clients.
import { type FakeReply, type FakeRequest, startFakeServer } from '../../models/providers/testing/fake-server';

export interface Said {
  text?: string;
  calls?: [name: string, input: object][];
  /** Left out: 100 in and 20 out. */
  usage?: { input: number; output: number };
}

let ids = 0;

type Counts = NonNullable<Said['usage']>;
interface Asked {
  model?: string;
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
}

const named = (events: { type: string; [field: string]: unknown }[]) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);

const callsOf = ({ calls = [] }: Said) => calls.map(([name, input]) => ({ id: `call_${++ids}`, name, input }));

function chat(said: Said, { input, output }: Counts, { model, stream, stream_options }: Asked) {
  const head = { id: `chatcmpl-${++ids}`, created: 1, model };
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  const calls = callsOf(said).map(({ id, name, input: given }, index) => {
    return { index, id, type: 'function', function: { name, arguments: JSON.stringify(given) } };
  });
  const finish_reason = calls.length > 0 ? 'tool_calls' : 'stop';
  if (!stream) {
    const message = { role: 'assistant', content: said.text ?? null, ...(calls.length > 0 && { tool_calls: calls }) };
    return { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage };
  }
  const chunk = (delta: object, finish: string | null = null) => ({
    choices: [{ index: 0, delta, finish_reason: finish }],
  });
  return [
    chunk({ role: 'assistant' }),
    ...(said.text?.split(/(?<= )/) ?? []).map((content) => chunk({ content })),
    ...calls.map((call) => chunk({ tool_calls: [call] })),
    chunk({}, finish_reason),
    ...(stream_options?.include_usage ? [{ choices: [], usage }] : []),
  ]
    .map((event) => `data: ${JSON.stringify({ ...head, object: 'chat.completion.chunk', ...event })}\n\n`)
    .concat('data: [DONE]\n\n');
}

function responses(said: Said, { input, output: written }: Counts, { model, stream }: Asked) {
  const part = { type: 'output_text', text: said.text, annotations: [] };
  const message = { type: 'message', id: `msg_${++ids}`, role: 'assistant', status: 'completed', content: [part] };
  const calls = callsOf(said).map(({ id, name, input: given }) => {
    return { type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: JSON.stringify(given) };
  });
  const output = [...(said.text ? [message] : []), ...calls];
  const usage = {
    input_tokens: input,
    output_tokens: written,
    total_tokens: input + written,
    input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
    output_tokens_details: { reasoning_tokens: 0 },
  };
  const response = {
    id: `resp_${++ids}`,
    object: 'response',
    created_at: 1,
    model,
    status: 'completed',
    output,
    usage,
  };
  if (!stream) return response;
  const at = { item_id: message.id, output_index: 0, content_index: 0 };
  const textEvents = [
    { type: 'response.content_part.added', ...at, part: { ...part, text: '' } },
    { type: 'response.output_text.delta', ...at, delta: said.text },
  ];
  return named([
    { type: 'response.created', response: { ...response, status: 'in_progress', output: [], usage: null } },
    ...output.flatMap((item, output_index) => [
      { type: 'response.output_item.added', output_index, item: item === message ? { ...item, content: [] } : item },
      ...(item === message ? textEvents : []),
      { type: 'response.output_item.done', output_index, item },
    ]),
    { type: 'response.completed', response },
  ]);
}

function messages(said: Said, { input, output }: Counts, { model, stream }: Asked) {
  const calls = callsOf(said).map((call) => ({ type: 'tool_use', ...call }));
  const content = [...(said.text ? [{ type: 'text', text: said.text }] : []), ...calls];
  const stop_reason = calls.length > 0 ? 'tool_use' : 'end_turn';
  const usage = { input_tokens: input, output_tokens: output };
  const message = { type: 'message', id: `msg_${++ids}`, role: 'assistant', model, content, stop_reason, usage };
  if (!stream) return message;
  const opening = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  return named([
    { type: 'message_start', message: opening },
    ...content.flatMap((block, index) => {
      const [empty, delta] =
        'input' in block
          ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
          : [{ text: '' }, { type: 'text_delta', text: block.text }];
      return [
        { type: 'content_block_start', index, content_block: { ...block, ...empty } },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ];
    }),
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: output } },
    { type: 'message_stop' },
  ]);
}

/** What the model says, as the API of this request would send it. */
export function speak(said: Said, { path, body }: Pick<FakeRequest, 'path' | 'body'>) {
  const write = path.includes('/chat/') ? chat : path.includes('/responses') ? responses : messages;
  return write(said, said.usage ?? { input: 100, output: 20 }, body as Asked);
}

/** How many tool results a request of any of the APIs holds. */
export const resultsIn = ({ body }: FakeRequest): number =>
  JSON.stringify(body).match(/"role":"tool"|"type":"(function_call_output|tool_result)"/g)?.length ?? 0;

export type Script = (request: FakeRequest, index: number) => Said | { raw: FakeReply } | Promise<Said>;

export function startUpstream(script: Script) {
  return startFakeServer(async (request, index) => {
    const said = await script(request, index);
    return 'raw' in said ? said.raw : { body: speak(said, request) };
  });
}
