// How the hosts that speak Chat Completions differ, for Reins's own calls and for those that the proxy relays.
import type { JsonObject } from '../../core/json';
import { amountAt, objectAt } from './json-path';

export const isOpenAiHost = (hostname: string) =>
  hostname === 'api.openai.com' || hostname.endsWith('.openai.azure.com');

/** OpenAI's reasoning models refuse max_tokens, and Ollama ignores the newer name. */
export const capKey = (isOpenAi: boolean) => (isOpenAi ? 'max_completion_tokens' : 'max_tokens');

/** Mistral sends usage unasked, and refuses fields that it does not know. */
export const takesUsageOption = (hostname: string) => hostname !== 'api.mistral.ai';

/** Some servers send running totals, which are no bill until the end. */
export function billIn(event: JsonObject, isFinished: boolean): JsonObject | undefined {
  return isFinished || event.error ? (objectAt(event, 'usage') ?? objectAt(event, 'x_groq', 'usage')) : undefined;
}

/** The dollars that a host says it charged. With the user's own key upstream, OpenRouter's `cost` is only its fee. */
export function reportedUsdIn(usage: JsonObject | undefined): number | undefined {
  const cost = amountAt(usage, 'cost');
  const upstream = usage?.is_byok ? amountAt(usage, 'cost_details', 'upstream_inference_cost') : 0;
  return cost === undefined || upstream === undefined ? undefined : cost + upstream;
}
