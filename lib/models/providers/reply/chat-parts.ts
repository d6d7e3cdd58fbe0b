import type { LanguageModelV3FinishReason } from '@ai-sdk/provider';
import type { JsonObject } from '../../../core/json';
import type { ReplyPart } from '../dialect';
import { amountAt, objectAt, objectsAt, textAt } from '../json-path';

const FINISHES = new Map<string, LanguageModelV3FinishReason['unified']>([
  ['stop', 'stop'],
  ['length', 'length'],
  ['content_filter', 'content-filter'],
  ['function_call', 'tool-calls'],
  ['tool_calls', 'tool-calls'],
]);

const writeText = (delta?: string): ReplyPart[] => (delta ? [{ type: 'text-delta', id: '', delta }] : []);
const writeThought = (delta?: string): ReplyPart[] => (delta ? [{ type: 'reasoning-delta', id: '', delta }] : []);

export function readWords(delta: JsonObject): ReplyPart[] {
  const { content = null } = delta;
  if (content !== null && typeof content !== 'string' && !Array.isArray(content))
    return [{ type: 'error', error: content }];
  return [
    ...writeThought(textAt(delta, 'reasoning_content') ?? textAt(delta, 'reasoning')),
    ...writeText(textAt(content)),
    // Mistral's content is a list, with the reasoning in it.
    ...objectsAt(content).flatMap((part) => [
      ...objectsAt(part, 'thinking').flatMap((thought) => writeThought(textAt(thought, 'text'))),
      ...writeText(textAt(part, 'text')),
    ]),
    ...writeText(textAt(delta, 'refusal')),
  ];
}

/** Reads the chunks of a Chat Completions reply, whose call fragments have been sorted. */
export async function* readChatParts(batches: AsyncIterable<JsonObject[]>): AsyncGenerator<ReplyPart[]> {
  const calls: Extract<ReplyPart, { type: 'tool-call' }>[] = [];
  let raw: string | undefined;

  function readFragment(fragment: JsonObject): ReplyPart[] {
    const index = amountAt(fragment, 'index') ?? 0;
    const [toolName, delta = ''] = ['name', 'arguments'].map((key) => textAt(fragment, 'function', key));
    const call = calls[index] ?? { type: 'tool-call', toolCallId: '', toolName: '', input: '' };
    calls[index] = call;
    call.toolCallId ||= textAt(fragment, 'id') ?? '';
    call.toolName ||= toolName ?? '';
    call.input += delta;
    const thoughtSignature = textAt(fragment, 'extra_content', 'google', 'thought_signature');
    if (thoughtSignature) call.providerMetadata = { google: { thoughtSignature } };
    const start: ReplyPart[] = toolName ? [{ type: 'tool-input-start', id: '', toolName }] : [];
    return [...start, { type: 'tool-input-delta', id: '', delta }];
  }

  for await (const batch of batches) {
    yield batch.flatMap((chunk): ReplyPart[] => {
      if (!Array.isArray(chunk.choices ?? [])) return [{ type: 'error', error: chunk }];
      raw = textAt(chunk, 'choices', 0, 'finish_reason') || raw;
      const delta = objectAt(chunk, 'choices', 0, 'delta') ?? {};
      return [...readWords(delta), ...objectsAt(delta, 'tool_calls').flatMap(readFragment)];
    });
  }
  yield calls.map((call) => (call.toolName ? call : { type: 'error', error: call }));
  if (raw) yield [{ type: 'finish', finishReason: { unified: FINISHES.get(raw) ?? 'other', raw } }];
}
