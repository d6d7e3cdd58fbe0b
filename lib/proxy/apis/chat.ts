import { billIn, capKey, isOpenAiHost, takesUsageOption } from '../../models/providers/chat-hosts';
import { amountAt, objectAt, objectsAt, textAt } from '../../models/providers/json-path';
import { createCallSorter } from '../../models/providers/reply/call-fragments';
import { readWords } from '../../models/providers/reply/chat-parts';
import { asFunctionCall, readChatRequest } from '../../requests/openai';
import { Refusal } from '../refusal';
import { openAiError, SSE_COMMENT, type WireApi } from './api';

const CAP_KEYS = ['max_completion_tokens', 'max_tokens'];
const REASONING_MODEL = /^(o\d|gpt-[5-9])/;

export const chat: WireApi = {
  name: 'openai-chat',
  historyKey: 'messages',
  read: readChatRequest,
  answeredId: (item) => textAt(item, 'tool_call_id'),

  terms(body) {
    const copies = amountAt(body, 'n') || 1;
    if (copies > 1 && (body.tools || body.functions)) {
      throw new Refusal('Reins judges the tool calls of one reply, so a request with tools must have n: 1.');
    }
    const caps = CAP_KEYS.flatMap((key) => amountAt(body, key) ?? []);
    return { copies, cap: caps.length > 0 ? Math.max(...caps) : undefined };
  },

  capFields(body, cap, host) {
    const own = CAP_KEYS.filter((key) => amountAt(body, key) !== undefined);
    if (own.length === 0) return { [capKey(isOpenAiHost(host) || REASONING_MODEL.test(String(body.model)))]: cap };
    return Object.fromEntries(own.map((key) => [key, Math.min(cap, amountAt(body, key) ?? cap)]));
  },

  usageFields(body, host) {
    const options = objectAt(body, 'stream_options');
    if (!body.stream || options?.include_usage || !takesUsageOption(host)) return undefined;
    return { stream_options: { ...options, include_usage: true } };
  },

  reader(reply) {
    const sortCall = createCallSorter();
    return (event) => {
      for (const choice of objectsAt(event, 'choices')) {
        const part = objectAt(choice, 'delta') ?? objectAt(choice, 'message');
        for (const words of readWords(part ?? {})) {
          if ('delta' in words) reply[words.type === 'text-delta' ? 'text' : 'reasoning'] += words.delta;
        }
        const legacy = objectAt(part, 'function_call');
        const pieces = legacy ? [{ function: legacy }] : objectsAt(part, 'tool_calls').map(asFunctionCall);
        const placed = choice.delta ? pieces : pieces.map((call, index) => ({ ...call, index }));
        for (const piece of placed.flatMap(sortCall)) {
          const call = reply.calls.get(piece.index) ?? { id: '', name: '', input: '' };
          call.id ||= textAt(piece, 'id') ?? '';
          call.name ||= textAt(piece, 'function', 'name') ?? '';
          call.input += textAt(piece, 'function', 'arguments') ?? '';
          reply.calls.set(piece.index, call);
        }
        reply.isFinished ||= !!choice.finish_reason || (!choice.delta && !!choice.message);
        reply.cutOff ||= choice.finish_reason === 'length';
        reply.isHeld ||= reply.isFinished || pieces.length > 0;
      }
      reply.usage = billIn(event, reply.isFinished) ?? reply.usage;
    };
  },

  errorBody: openAiError,
  errorEvent: '',
  keepAlive: SSE_COMMENT,
};
