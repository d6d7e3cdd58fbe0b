/** Billionths of a dollar. Whole numbers, so that sums are exact. */
export type Nanos = number;

/** Dollars per million tokens. Cached tokens cost the input rate unless they have their own. */
export interface Rates {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

export interface Price extends Rates {
  /** Rates for a whole call whose input is larger than `above` tokens, in rising order. */
  tiers?: (Rates & { above: number })[];
}

/** `input` includes the cached tokens, and `output` the reasoning tokens. */
export interface Usage {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
  /** The part of `cacheWrite` that is kept for an hour. */
  cacheWriteHour?: number;
  reasoning?: number;
}

const NANOS_PER_DOLLAR = 1e9;
const NANOS_PER_RATE_TOKEN = NANOS_PER_DOLLAR / 1e6;
/** What Anthropic charges to cache a token for an hour, in input tokens. Reins never asks for that, but logs hold it. */
const HOUR_WRITE = 2;

export const toNanos = (usd: number): Nanos => Math.round(usd * NANOS_PER_DOLLAR);
export const toUsd = (nanos: Nanos): number => nanos / NANOS_PER_DOLLAR;

export function ratesFor(price: Price, inputTokens: number): Rates {
  return price.tiers?.findLast((tier) => inputTokens > tier.above) ?? price;
}

export function costOf(usage: Usage, price: Price): Nanos {
  const rates = ratesFor(price, usage.input);
  const read = Math.min(usage.cacheRead ?? 0, usage.input);
  const written = Math.min(usage.cacheWrite ?? 0, usage.input - read);
  const forAnHour = Math.min(usage.cacheWriteHour ?? 0, written);
  const total =
    (usage.input - read - written) * rates.input +
    read * (rates.cacheRead ?? rates.input) +
    (written - forAnHour) * (rates.cacheWrite ?? rates.input) +
    forAnHour * rates.input * HOUR_WRITE +
    usage.output * rates.output;
  return Math.round(total * NANOS_PER_RATE_TOKEN);
}

/** The most that these tokens can cost, whatever the provider does with its cache. */
export function worstCostOf({ input, output }: Usage, price: Price): Nanos {
  const rates = ratesFor(price, input);
  const inputRate = Math.max(rates.input, rates.cacheRead ?? 0, rates.cacheWrite ?? 0);
  return Math.round((input * inputRate + output * rates.output) * NANOS_PER_RATE_TOKEN);
}

/** How many output tokens `room` pays for once the input is paid. */
export function affordableOutput(room: Nanos, inputTokens: number, price: Price): number {
  const left = room - worstCostOf({ input: inputTokens, output: 0 }, price);
  if (left < 0) return 0;
  const rate = ratesFor(price, inputTokens).output * NANOS_PER_RATE_TOKEN;
  return rate === 0 ? Number.POSITIVE_INFINITY : Math.floor(left / rate);
}
