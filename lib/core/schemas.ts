import * as z from 'zod';
import type { Json } from './json';

/** A number that may be too long for JavaScript's own. JSON has one kind for both. */
export const numeric = z.union([z.number(), z.bigint()]);
numeric._zod.toJSONSchema = () => ({ type: 'number' });

/** Use this in place of `z.json()`, which refuses a `bigint`. */
export const jsonValue: z.ZodType<Json, Json> = z.lazy(() =>
  z.union([z.string(), numeric, z.boolean(), z.null(), z.array(jsonValue), z.record(z.string(), jsonValue)]),
);

const rate = () => z.number().min(0).max(1_000_000);

export const ratesSchema = z.strictObject({
  input: rate().describe('Dollars for a million input tokens.'),
  output: rate().describe('Dollars for a million output tokens.'),
  cacheRead: rate().optional().meta({
    title: 'Cached input',
    description: "For input read from the provider's cache. Left out: the input rate.",
  }),
  cacheWrite: rate().optional().describe("For input written to the provider's cache. Left out: the input rate."),
});

export const addressSchema = z
  .url({ protocol: /^https?$/, error: 'must be an address that starts with http:// or https://', abort: true })
  // An address travels in links and logs, so it must have no room for a key.
  .refine((address) => !/^[^/]*\/\/[^/]*@|[?#]/.test(address), 'must hold no password, query or fragment');
