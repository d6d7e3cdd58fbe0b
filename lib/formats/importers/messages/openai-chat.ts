import { asText, isJsonObject, type Json, type JsonObject } from '../../../core/json';
import { readChatMessages } from '../../request-bodies/openai-chat';
import { anyAt, has, idAt, resultText, textAt, unwrap } from '../fields';
import type { Dialect } from './dialect';

const ROLES = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
  ['model', 'assistant'],
  ['chatbot', 'assistant'],
]);

/** Frameworks that borrow this form flatten a call, or name its arguments otherwise. */
function callOf(call: Json): Json {
  const name = textAt(call, 'function.name', 'custom.name', 'name', 'toolName', 'function');
  const input = anyAt(call, 'function.arguments', 'custom.input', 'arguments', 'args', 'input');
  return { id: idAt(call, 'id', 'toolCallId') ?? '', function: { name: name ?? null, arguments: input ?? '' } };
}

function contentOf({ content = null }: JsonObject, isResult: boolean): Json {
  if (isResult) return resultText(content);
  if (!Array.isArray(content)) return content === null ? null : asText(content);
  return content.map(
    (part): Json => (isJsonObject(part) ? { type: 'text', ...part } : { type: 'text', text: asText(part) }),
  );
}

export const openAiChat: Dialect = {
  name: 'OpenAI Chat',
  matches: (message) => has(message, 'role'),
  read(message) {
    const written = textAt(message, 'role')?.toLowerCase() ?? '';
    const role = ROLES.get(written) ?? written;
    const given = unwrap(anyAt(message, 'tool_calls', 'toolCalls'));
    const calls = [given ?? []].flat();
    const kept = (key: string) => unwrap(anyAt(message, key, `additional_kwargs.${key}`));
    const plain = {
      role,
      content: contentOf(message, role === 'tool' || role === 'function'),
      name: textAt(message, 'name'),
      tool_call_id: idAt(message, 'tool_call_id', 'toolCallId', 'additional_kwargs.tool_call_id', 'id'),
      tool_calls: (calls.length > 0 ? calls : [kept('additional_kwargs.tool_calls') ?? []].flat()).map(callOf),
      function_call: calls.length > 0 ? undefined : kept('function_call'),
      reasoning: textAt(message, 'reasoning_content', 'reasoning', 'additional_kwargs.reasoning_content'),
    };
    const conversation = readChatMessages([plain], '');
    const [read] = conversation.messages;
    if (read?.role === 'tool') read.isError = message.status === 'error' || message.is_error === true;
    if (read?.role === 'tool' && role === 'function') read.callId = '';
    return conversation;
  },
};
