import * as z from 'zod';
import { InputError } from '../core/errors';
import { estimatedTokens } from '../core/events';
import { isDeeperThan } from '../core/json';
import { LIMITS } from '../core/limits';
import type { Context, Message } from '../core/messages';
import { costOf, toUsd } from '../core/money';
import { APIS, type Api, type RealProvider } from '../core/providers';
import { createMeasure } from '../cost/measure';
import { findPrice } from '../cost/prices';
import { loadTokenizer } from '../cost/tokenizer';
import { nearestTokenizer } from '../cost/tokenizer-names';
import { downloadVocabulary } from '../cost/vocabularies/download';
import { readAnthropicRequest } from './anthropic';
import { readGeminiRequest } from './gemini';
import { readChatRequest, readResponsesRequest } from './openai';
import { jsonObject, parseWire, type RequestBody } from './wire';

export interface RequestEstimate {
  /** The estimated input tokens. */
  input: number;
  /** The input tokens that a budget would reserve. */
  ceiling: number;
  /** Of the estimated input alone, uncached. Null without a price. */
  usd: number | null;
  /** What cannot be counted: images, files, audio, a provider's tools or stored state. `ceiling` is then 2,097,152. */
  uncounted?: string[];
}

const LARGEST_CONTEXT = 2_097_152;

const WIRE_FORMS: Record<Api, { read: (body: unknown) => RequestBody; provider: RealProvider }> = {
  'openai-chat': { read: readChatRequest, provider: 'openai' },
  'openai-responses': { read: readResponsesRequest, provider: 'openai' },
  anthropic: { read: readAnthropicRequest, provider: 'anthropic' },
  gemini: { read: readGeminiRequest, provider: 'gemini' },
  'openai-compatible': { read: readChatRequest, provider: 'openai-compatible' },
};

const requestLine = z.object({
  api: z.enum(APIS),
  model: z.string().min(1).max(256),
  host: z.string().max(2048).nullish(),
  request: jsonObject,
});

/** A system message after the first is framed like a user's. */
function toContext({ messages, tools }: RequestBody): Context {
  const [first] = messages;
  const system = first?.role === 'system' ? first.text : '';
  const rest = messages
    .slice(system ? 1 : 0)
    .map((message): Message => (message.role === 'system' ? { role: 'user', text: message.text } : message));
  return { system, tools, messages: rest };
}

/** Reads a line `{ api, model, request, host? }`, and gives its context with a measure that suits it. */
export async function openRequest(line: unknown) {
  const { api, model, host, request } = parseWire(requestLine, line);
  if (isDeeperThan(request, LIMITS.depth)) throw new InputError(`request: nested over ${LIMITS.depth} levels deep`);
  const body = WIRE_FORMS[api].read(request);
  const target = { api, model, host: host ?? undefined };
  const { count } = await loadTokenizer(nearestTokenizer(model), downloadVocabulary);
  const measure = createMeasure(target, count, body.options);
  return { target, context: toContext(body), measure, uncounted: [...new Set(body.uncounted)] };
}

export async function estimateRequest(line: unknown): Promise<RequestEstimate> {
  const { target, context, measure, uncounted } = await openRequest(line);
  const { api, model, host } = target;
  const size = measure(context, undefined);
  const input = estimatedTokens(size);
  const baseUrl = host && (host.includes('://') ? host : `https://${host}`);
  const price = await findPrice({ id: model, provider: WIRE_FORMS[api].provider, baseUrl });
  const usd = price ? toUsd(costOf({ input, output: 0 }, price)) : null;
  if (uncounted.length === 0) return { input, ceiling: size.ceiling, usd };
  return { input, ceiling: Math.max(size.ceiling, LARGEST_CONTEXT), usd, uncounted };
}
