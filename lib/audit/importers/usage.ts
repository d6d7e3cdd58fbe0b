import { isJsonObject, type Json } from '../../core/json';
import type { Usage } from '../../core/money';
import { numberAt, readAmount } from './fields';

/** Tested in order against a count's path, in lower-case letters alone. */
const MEANINGS = Object.entries({
  cacheWriteHour: /ephemeralhinputtokens$/,
  cacheWrite: /cache(?:creation|write)(?:input)?(?:tokens)?$/,
  cacheRead: /cache(?:d|read|hit)(?:input|content)?(?:tokens?)?(?:count)?$/,
  reasoning: /(?:reasoning|thoughts)(?:output)?(?:tokens?)?(?:count)?$/,
  input: /^(?:input|prompt)(?:tokens?)?(?:count|total)?$/,
  output: /^(?:output|completion|candidates)(?:tokens?)?(?:count|total)?$/,
  total: /^total(?:tokens?)?(?:count)?$/,
});

/** Every count under a key is tested with that key, so a long one is cut. */
const LONGEST_PATH = 100;

function countsIn(value: Json, above = '', counts: Record<string, number> = {}): Record<string, number> {
  for (const [key, child] of isJsonObject(value) ? Object.entries(value) : []) {
    const path = (above + key.toLowerCase().replace(/[^a-z]/g, '')).slice(-LONGEST_PATH);
    const count = readAmount(child);
    const meaning = count === undefined ? undefined : MEANINGS.find(([, pattern]) => pattern.test(path))?.[0];
    if (meaning && count !== undefined) counts[meaning] ??= Math.round(count);
    else countsIn(child, path, counts);
  }
  return counts;
}

/** Reads any maker's token counts. Undefined when there are none. */
export function readUsage(value: Json | undefined): Usage | undefined {
  if (!value) return undefined;
  const {
    output = 0,
    cacheRead = 0,
    cacheWrite = 0,
    cacheWriteHour = 0,
    reasoning = 0,
    total,
    ...counts
  } = countsIn(value);
  const cached = cacheRead + cacheWrite;
  const input = counts.input ?? Math.max((total ?? 0) - output, 0);
  // No call has no input, so a record that lacks it is no bill.
  if (input + cached === 0) return undefined;
  // Some makers count cached and reasoning tokens beside the others, and some among them. A total tells which.
  const beyond = total === undefined ? undefined : total - input - output;
  const isAnthropic = numberAt(value, 'cache_read_input_tokens', 'cache_creation_input_tokens') !== undefined;
  const isCacheBeside =
    cached > input || (beyond === undefined ? isAnthropic : beyond >= cached && beyond !== reasoning);
  const isReasoningBeside = (beyond ?? 0) - (isCacheBeside ? cached : 0) >= reasoning || reasoning > output;
  // Some versions of LiteLLM count reads of the cache in the prompt, and writes beside it.
  const isReadAmong =
    cacheRead <= input && numberAt(value, 'prompt_tokens_details.cached_tokens') === cacheRead && !beyond;
  return {
    input: input + (isCacheBeside ? cached - (isReadAmong ? cacheRead : 0) : 0),
    output: output + (isReasoningBeside ? reasoning : 0),
    ...(cacheRead > 0 && { cacheRead }),
    ...(cacheWrite > 0 && { cacheWrite }),
    ...(cacheWriteHour > 0 && { cacheWriteHour }),
  };
}
