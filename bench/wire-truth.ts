import assert from 'node:assert/strict';
import { valueAt } from '../lib/core/paths';
import type { Api } from '../lib/core/providers';
import type {
  AnthropicEvent,
  AnthropicUsage,
  ChatEvent,
  GeminiEvent,
  ResponsesEvent,
  WireError,
  WireEvent,
} from './wire-shapes';

// What a recording holds, read straight from its bytes with none of the providers' code.

export interface Truth {
  text: string;
  calls: { id?: string; name: string; input: string }[];
  cutOff: boolean;
  /** Input, output, cache read, cache write, reasoning. */
  usage?: number[];
  reportedUsd?: number;
}

export function eventsIn(body: string): WireEvent[] {
  if (body.trimStart().startsWith('{')) return [JSON.parse(body)];
  const lines = body.split(/\r?\n/).filter((line) => line.startsWith('data:') && !line.includes('data: [DONE]'));
  return lines.map((line) => JSON.parse(line.slice('data:'.length)));
}

function chat(events: ChatEvent[]): Truth {
  const choices = events.flatMap((event) => event.choices ?? []);
  const deltas = choices.map((choice) => choice.delta ?? choice.message ?? {});
  const calls: Truth['calls'] = [];
  for (const [place, piece] of deltas.flatMap((delta) => delta.tool_calls ?? []).entries()) {
    const index = piece.index ?? place;
    calls[index] ??= { id: piece.id, name: piece.function.name, input: '' };
    calls[index].input += piece.function.arguments ?? '';
  }
  const bill = events.map((event) => event.usage ?? event.x_groq?.usage).findLast(Boolean);
  const { cached_tokens = 0, cache_write_tokens = 0 } = bill?.prompt_tokens_details ?? {};
  const reasoning = bill?.completion_tokens_details?.reasoning_tokens ?? 0;
  const output = bill ? bill.total_tokens - bill.prompt_tokens : 0;
  return {
    text: deltas.map((delta) => delta.content ?? '').join(''),
    calls,
    cutOff: choices.some((choice) => choice.finish_reason === 'length'),
    // Reasoning is a part of the output, though a host may report more of it than that.
    usage: bill && [bill.prompt_tokens, output, cached_tokens, cache_write_tokens, Math.min(reasoning, output)],
    reportedUsd: bill?.cost,
  };
}

function responses(events: ResponsesEvent[]): Truth {
  const last = events.at(-1);
  assert(last, 'the recording is empty');
  const { output, status, usage } = last.response ?? last;
  const items = (type: string) => output.filter((item) => item.type === type);
  const { cached_tokens = 0, cache_write_tokens = 0 } = usage.input_tokens_details;
  const reasoning = usage.output_tokens_details.reasoning_tokens ?? 0;
  return {
    text: items('message')
      .flatMap((item) => item.content.map((part) => part.text))
      .join(''),
    calls: items('function_call').map((item) => ({ id: item.call_id, name: item.name, input: item.arguments })),
    cutOff: status === 'incomplete',
    usage: [usage.input_tokens, usage.output_tokens, cached_tokens, cache_write_tokens, reasoning],
  };
}

function anthropic(events: AnthropicEvent[]): Truth {
  const usage: AnthropicUsage = Object.assign({}, ...events.map((event) => event.message?.usage ?? event.usage));
  const { cache_read_input_tokens: read = 0, cache_creation_input_tokens: written = 0 } = usage;
  const inputAt = (index?: number) =>
    events.map((event) => (event.index === index && event.delta?.partial_json) || '').join('') || '{}';
  const reasoning = usage.output_tokens_details?.thinking_tokens ?? 0;
  return {
    text: events.map((event) => event.delta?.text ?? '').join(''),
    calls: events.flatMap(({ index, content_block: block }) =>
      block?.type === 'tool_use' ? { id: block.id, name: block.name, input: inputAt(index) } : [],
    ),
    cutOff: events.some((event) => event.delta?.stop_reason === 'max_tokens'),
    usage: [usage.input_tokens + read + written, usage.output_tokens, read, written, reasoning],
  };
}

function gemini(events: GeminiEvent[]): Truth {
  const parts = events.flatMap((event) => event.candidates?.[0].content?.parts ?? []);
  const usage = events.findLast((event) => event.usageMetadata)?.usageMetadata;
  assert(usage, 'the recording has no usage');
  const { promptTokenCount: input, totalTokenCount, cachedContentTokenCount = 0, thoughtsTokenCount = 0 } = usage;
  return {
    text: parts.map((part) => (part.thought ? '' : (part.text ?? ''))).join(''),
    calls: parts
      .flatMap((part) => part.functionCall ?? [])
      .map(({ id, name, args = {} }) => ({ id, name, input: JSON.stringify(args) })),
    cutOff: events.some((event) => event.candidates?.[0].finishReason === 'MAX_TOKENS'),
    usage: [input, totalTokenCount - input, cachedContentTokenCount, 0, thoughtsTokenCount],
  };
}

export const TRUTH_OF: Record<Api, (events: WireEvent[]) => Truth> = {
  'openai-chat': chat,
  'openai-compatible': chat,
  'openai-responses': responses,
  anthropic,
  gemini,
};

/** The cause of an error, by the status and the codes that each API documents. */
export function causeOf(status: number, error: WireError): string {
  const codes = [
    error.code,
    error.type,
    ...(Array.isArray(error.details) ? error.details : []).map((detail) => detail.reason),
  ];
  if (status === 401 || codes.includes('API_KEY_INVALID')) return 'bad-key';
  if (status === 402 || codes.includes('insufficient_quota')) return 'quota';
  if (status === 404 || codes.includes('model_not_found')) return 'unknown-model';
  if (status === 429) return 'rate-limit';
  if (status >= 500) return 'server';
  const overflows = codes.includes('exceed_context_size_error') || codes.includes('context_length_exceeded');
  return overflows || error.message.startsWith('prompt is too long') ? 'context-too-long' : 'bad-request';
}

const SIGNED = new Set([
  'signature',
  'thinking',
  'thoughtSignature',
  'encrypted_content',
  'reasoning_content',
  'reasoning_details',
  'phase',
]);

/** Gemini's signature is bytes, which clients write in either base64 alphabet. */
const decode = (key: string, value: unknown) =>
  key === 'thoughtSignature' ? Buffer.from(String(value), 'base64') : value;

/** The reasoning that a request sends back, with the place of each piece among its message's parts. */
export function reasoningIn(request: unknown): unknown[] {
  const visit = (value: unknown, place: string): unknown[] =>
    Object.entries(value && typeof value === 'object' ? value : {})
      .sort(([a], [b]) => a.localeCompare(b))
      .flatMap(([key, child]) =>
        SIGNED.has(key) ? [[`${place}.${key}`, decode(key, child)]] : visit(child, `${place}.${key}`),
      );
  const turns = ['messages', 'input', 'contents'].flatMap((key) => valueAt(request, [key]) ?? []);
  return visit(
    turns.filter((turn) => !/^(system|developer)$/.test(String(valueAt(turn, ['role'])))),
    '',
  );
}
