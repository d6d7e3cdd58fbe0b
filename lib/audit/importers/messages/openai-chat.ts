import { InputError } from '../../../core/errors';
import { clip } from '../../../core/format';
import { asText, type Json, type JsonObject } from '../../../core/json';
import type { ToolCall } from '../../../core/messages';
import type { WireMessage } from '../../../requests/wire';
import { anyAt, has, idAt, listAt, resultText, textAt, unwrap } from '../fields';
import type { Dialect } from './dialect';

const SPELLINGS = {
  system: ['system', 'developer'],
  user: ['user', 'human'],
  assistant: ['assistant', 'ai', 'model', 'chatbot'],
  tool: ['tool', 'function'],
};
const ROLES = new Map(
  Object.entries(SPELLINGS).flatMap(([role, names]) => names.map((name) => [name, role as WireMessage['role']])),
);

/** Frameworks that borrow this form flatten a call, or name its arguments otherwise. */
function readCall(call: Json): ToolCall {
  const name = textAt(call, 'function.name', 'custom.name', 'name', 'toolName', 'function');
  if (name === undefined) throw new InputError('a tool call has no name');
  const input = anyAt(call, 'function.arguments', 'custom.input', 'arguments', 'args', 'input');
  return { id: idAt(call, 'id', 'toolCallId') ?? '', name, input: asText(input ?? '') };
}

function callsOf(message: JsonObject): ToolCall[] {
  for (const key of [
    'tool_calls',
    'toolCalls',
    'additional_kwargs.tool_calls',
    'function_call',
    'additional_kwargs.function_call',
  ]) {
    const given = unwrap(anyAt(message, key)) ?? [];
    const calls = Array.isArray(given) ? given : [given];
    if (calls.length > 0) return calls.map(readCall);
  }
  return [];
}

/** Joins the text, and adds the type of any other part to `uncounted`. */
function readContent({ content }: JsonObject, uncounted: string[]): string {
  if (!Array.isArray(content)) return asText(content ?? '');
  const texts = content.flatMap((part) => {
    const text = typeof part === 'object' ? anyAt(part, 'text', 'refusal') : part;
    if (text === undefined) uncounted.push(textAt(part, 'type') ?? 'unknown');
    return text === undefined ? [] : asText(text);
  });
  return texts.join('\n');
}

function readMessage(message: JsonObject, uncounted: string[]): WireMessage {
  const written = asText(message.role ?? '').toLowerCase();
  const role = ROLES.get(written);
  if (!role) throw new InputError(`role: "${clip(written, 40)}" is not system, user, assistant or tool`);
  if (role === 'tool') {
    const id =
      idAt(message, 'tool_call_id', 'toolCallId', 'additional_kwargs.tool_call_id', 'id') ??
      listAt(message, 'tool_call_ids')?.join();
    const isError = message.status === 'error' || message.is_error === true || Boolean(message.error);
    const callId = written === 'function' ? '' : (id ?? '');
    return {
      role,
      callId,
      name: textAt(message, 'name') ?? '',
      text: resultText(message.content || anyAt(message, 'error.message', 'content')),
      isError,
    };
  }
  const text = readContent(message, uncounted);
  if (role !== 'assistant') return { role, text };
  const reasoning = textAt(message, 'reasoning_content', 'reasoning', 'additional_kwargs.reasoning_content') ?? '';
  return { role, text, reasoning, calls: callsOf(message) };
}

export const openAiChat: Dialect = {
  name: 'OpenAI Chat',
  matches: (message) => has(message, 'role'),
  read(message) {
    const uncounted: string[] = [];
    return { messages: [readMessage(message, uncounted)], uncounted };
  },
};
