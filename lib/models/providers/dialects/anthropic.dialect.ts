import { createAnthropic } from '@ai-sdk/anthropic';
import { markValue } from '../../../core/big-integers';
import { isJsonObject, type JsonObject, stringifyJson } from '../../../core/json';
import { type CreateDialect, usageOf } from '../dialect';
import { amountAt, objectAt, objectsAt } from '../json-path';
import { streamThroughSdk } from '../sdk';

const KNOWN_EVENT = /^((message|content_block)_(start|delta|stop)|error)$/;

function deltasOf({ type, text = '', thinking = '', signature = '', input = {} }: JsonObject): JsonObject[] {
  if (type === 'text') return [{ type: 'text_delta', text }];
  if (type === 'tool_use') return [{ type: 'input_json_delta', partial_json: stringifyJson(input) }];
  if (type !== 'thinking') return [];
  return [
    { type: 'thinking_delta', thinking },
    { type: 'signature_delta', signature },
  ];
}

function eventsOfBlock(block: JsonObject, index: number): JsonObject[] {
  return [
    { type: 'content_block_start', index, content_block: { ...block, input: {} } },
    ...deltasOf(block).map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}

export const createDialect: CreateDialect = (model) => ({
  stream: streamThroughSdk({
    open: (settings) => createAnthropic(settings).messages(model.id),
    // No thinking budget is set: the SDK would add it to the output cap.
    options: { anthropic: { toolStreaming: false } },
  }),
  callIds: /^[\w-]+$/,
  reader(notes) {
    let opening: JsonObject | undefined;
    return (event) => {
      // The API may add kinds of event, which the SDK would take for garbage.
      if (typeof event.type === 'string' && !KNOWN_EVENT.test(event.type)) event.type = 'ping';
      if (event.type === 'message_start') opening = objectAt(event, 'message', 'usage');
      if (isJsonObject(event.content_block)) event.content_block = markValue(event.content_block);
      if (event.type !== 'message_delta') return;
      // The closing counts replace the opening ones, but may leave some out.
      const count = (name: string) => amountAt(event, 'usage', name) ?? amountAt(opening, name) ?? 0;
      const cacheRead = count('cache_read_input_tokens');
      const cacheWrite = count('cache_creation_input_tokens');
      notes.finished = true;
      notes.usage = usageOf({
        input: count('input_tokens') + cacheRead + cacheWrite,
        output: amountAt(event, 'usage', 'output_tokens'),
        cacheRead,
        cacheWrite,
        reasoning: amountAt(event, 'usage', 'output_tokens_details', 'thinking_tokens'),
      });
    };
  },
  asEvents(message): JsonObject[] | undefined {
    if (message.type !== 'message') return undefined;
    const { stop_reason = null, usage = null } = message;
    return [
      { type: 'message_start', message: { usage } },
      ...objectsAt(message, 'content').flatMap(eventsOfBlock),
      { type: 'message_delta', delta: { stop_reason }, usage },
      { type: 'message_stop' },
    ];
  },
});
