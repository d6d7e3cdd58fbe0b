import * as z from 'zod';
import type { Json } from './json';

/** A number that may be too long for JavaScript's own. JSON has one kind for both. */
export const numeric = z.union([z.number(), z.bigint()]);
numeric._zod.toJSONSchema = () => ({ type: 'number' });

/** Use this in place of `z.json()`, which refuses a `bigint`. */
export const jsonValue: z.ZodType<Json, Json> = z.lazy(() =>
  z.union([z.string(), numeric, z.boolean(), z.null(), z.array(jsonValue), z.record(z.string(), jsonValue)]),
);
