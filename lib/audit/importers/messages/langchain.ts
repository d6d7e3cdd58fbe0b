import { isJsonObject, type JsonObject } from '../../../core/json';
import { has, listAt, objectAt, objectsAt, textAt } from '../fields';
import { anthropic } from './anthropic';
import { type Dialect, typeOf } from './dialect';
import { openAiChat } from './openai-chat';

const KIND = /^(human|ai|system|tool|function|chat)(?:message)?(?:chunk)?$/;
/** Content blocks to skip: they repeat `tool_calls`, or hold the model's thinking. */
const NOT_SAID = /^(?:tool_use|tool_call|function_call|thinking|redacted_thinking|reasoning)$/;

/** A message is saved flat, under `data` by `messages_to_dict`, or under `kwargs` by `dumps`. */
export function langChainFields(message: JsonObject): JsonObject {
  return objectAt(message, 'kwargs', 'data', 'lc_kwargs') ?? message;
}

function kindOf(message: JsonObject): string | undefined {
  const name = listAt(message, 'id')?.at(-1) ?? textAt(message, 'type', '_type');
  return typeof name === 'string' ? KIND.exec(name.toLowerCase())?.[1] : undefined;
}

export const langChain: Dialect = {
  name: 'LangChain',
  matches: (message) => kindOf(message) !== undefined && has(langChainFields(message), 'content', 'tool_calls'),
  read(message) {
    const fields = langChainFields(message);
    const kind = kindOf(message) ?? '';
    const role = kind === 'chat' ? (textAt(fields, 'role') ?? 'user') : kind === 'ai' ? 'assistant' : kind;
    const parts = objectsAt(fields, 'content');
    const parsed = [...objectsAt(fields, 'tool_calls'), ...objectsAt(fields, 'invalid_tool_calls')];
    const calls = parsed.length > 0 ? parsed : parts.filter((part) => typeOf(part) === 'tool_call');
    const plain = { ...fields, role, tool_calls: calls };
    if (anthropic.matches(plain) && role !== 'tool') return anthropic.read(plain);
    const said = listAt(fields, 'content')?.filter((part) => !isJsonObject(part) || !NOT_SAID.test(typeOf(part)));
    const reasoning = parts.map((part) => textAt(part, 'thinking', 'reasoning') ?? '').join('');
    return openAiChat.read({ ...plain, content: said ?? fields.content ?? null, reasoning });
  },
};
