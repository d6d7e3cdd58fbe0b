import type { LanguageModelV3Message } from '@ai-sdk/provider';
import { stringifyJson } from '../../../core/json';

type Part = Exclude<LanguageModelV3Message['content'], string>[number];

const joinParts = (parts: Part[], type: 'text' | 'reasoning') =>
  parts.map((part) => (part.type === type ? part.text : '')).join('');

function toChatCall(part: Part): object[] {
  if (part.type !== 'tool-call') return [];
  const { toolCallId: id, toolName: name, input, providerOptions } = part;
  const signature = providerOptions?.google?.thoughtSignature;
  const signed = signature && { extra_content: { google: { thought_signature: signature } } };
  return [{ id, type: 'function', function: { name, arguments: stringifyJson(input) }, ...signed }];
}

/** One message of a transcript, as Chat Completions takes it. */
export function toChatMessages({ role, content, providerOptions }: LanguageModelV3Message): object[] {
  if (role === 'system') return [{ role, content }];
  if (role === 'user') return [{ role, content: joinParts(content, 'text') }];
  if (role === 'tool')
    return content.flatMap((part) =>
      part.type === 'tool-result' && 'value' in part.output
        ? { role, tool_call_id: part.toolCallId, content: part.output.value }
        : [],
    );
  const [text, calls] = [joinParts(content, 'text'), content.flatMap(toChatCall)];
  return [
    {
      role,
      content: calls.length > 0 ? text || null : text,
      reasoning_content: joinParts(content, 'reasoning') || undefined,
      tool_calls: calls.length > 0 ? calls : undefined,
      ...providerOptions?.openaiCompatible,
    },
  ];
}
