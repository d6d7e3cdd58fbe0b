import { type Json, type JsonObject, stringifyJson } from '../../core/json';
import { amountAt, objectAt, objectsAt, textAt } from '../../models/providers/json-path';
import { readAnthropicRequest } from '../../requests/anthropic';
import { Refusal } from '../refusal';
import type { WireApi } from './api';

const ERROR_TYPES: Record<number, string> = {
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
};

export const messages: WireApi = {
  name: 'anthropic',
  historyKey: 'messages',
  read: readAnthropicRequest,
  answeredId: (item) =>
    textAt(
      objectsAt(item, 'content').findLast(({ type }) => type === 'tool_result'),
      'tool_use_id',
    ),

  terms(body) {
    if (body.thread) {
      // On this code, Anthropic's own client sends whole histories instead.
      const details = { error_code: 'thread_unsupported_request' };
      throw new Refusal('Reins cannot count a stored thread. Send the whole history.', 400, 'refused', details);
    }
    const thinking = amountAt(body, 'thinking', 'budget_tokens');
    return { cap: amountAt(body, 'max_tokens'), leastCap: thinking && thinking + 1 };
  },

  capFields: (_body, cap) => ({ max_tokens: cap }),

  reader(reply) {
    let opening: JsonObject | undefined;
    const streamedInputs = new Map<Json | undefined, string>();

    function noteBlock(block: JsonObject | undefined, index: Json | undefined): void {
      reply.text += textAt(block, 'text') ?? '';
      reply.reasoning += textAt(block, 'thinking') ?? '';
      if (block?.type !== 'tool_use') return;
      const [id = '', name = ''] = [textAt(block, 'id'), textAt(block, 'name')];
      reply.calls.set(index, { id, name, input: stringifyJson(block.input ?? {}) });
      reply.isHeld = true;
    }

    return (event) => {
      const { type, index } = event;
      const message = type === 'message' ? event : objectAt(event, 'message');
      const delta = objectAt(event, 'delta');
      objectsAt(message, 'content').forEach(noteBlock);
      noteBlock(objectAt(event, 'content_block') ?? delta, index);
      opening ??= objectAt(message, 'usage');

      const [call, piece] = [reply.calls.get(index), textAt(delta, 'partial_json')];
      if (call && piece) {
        call.input = (streamedInputs.get(index) ?? '') + piece;
        streamedInputs.set(index, call.input);
      }
      if (type !== 'message' && type !== 'message_delta') return;
      // The closing counts replace the opening ones, but may leave some out.
      const closing = Object.entries(objectAt(event, 'usage') ?? {}).filter(([, count]) => count !== null);
      if (closing.length > 0) reply.usage = { ...opening, ...Object.fromEntries(closing) };
      reply.cutOff = (delta ?? event).stop_reason === 'max_tokens';
      reply.isFinished = true;
      reply.isHeld = true;
    };
  },

  errorBody({ message, status, details }) {
    const type = ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error');
    return { type: 'error', error: { type, message, ...(details && { details }) } };
  },
  errorEvent: 'event: error\n',
  keepAlive: 'event: ping\ndata: {"type": "ping"}\n\n',
};
