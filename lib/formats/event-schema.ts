import * as z from 'zod';
import { CALL_OUTCOMES, CHARGE_BASES, END_STATUSES, FAILURE_CAUSES, PURPOSES, type RunEvent } from '../core/events';
import { ACTIONS } from '../core/firing';
import { SIDE_EFFECTS } from '../core/tool';
import { ratesSchema } from './scenario-schema';

const amount = z.number().min(0);
const count = z.int().min(0);
const jsonObject = z.record(z.string(), z.json());
const purpose = z.enum(PURPOSES);
const call = { call: count, tool: z.string(), arguments: jsonObject.nullable() };

const usage = z.object({
  input: amount,
  output: amount,
  cacheRead: amount.optional(),
  cacheWrite: amount.optional(),
  reasoning: amount.optional(),
});

const charge = z.object({ usage, cost: amount.nullable(), basis: z.enum(CHARGE_BASES) });

const firing = z.object({
  guard: z.string(),
  action: z.enum(ACTIONS),
  step: count,
  call: count,
  message: z.string(),
  advice: z.string().optional(),
  limit: z.number().optional(),
  value: z.number().optional(),
  evidence: z.array(count),
  crashed: z.literal(true).optional(),
});

const tool = z.object({
  name: z.string(),
  description: z.string(),
  parameters: jsonObject,
  sideEffect: z.enum(SIDE_EFFECTS),
  idempotent: z.boolean(),
  costUsd: amount,
  acknowledgement: z.string().optional(),
});

const message = z.object({
  role: z.literal('assistant'),
  text: z.string(),
  reasoning: z.string(),
  calls: z.array(z.object({ id: z.string(), name: z.string(), input: z.string() })),
  replay: z.json().optional(),
});

const failure = z.object({
  cause: z.enum(FAILURE_CAUSES),
  message: z.string(),
  retryable: z.boolean(),
  retryAfterMs: amount.optional(),
});

const price = ratesSchema.extend({ tiers: z.array(ratesSchema.extend({ above: amount })).optional() });

function event<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), ...shape, step: count, at: amount, fired: z.array(firing).optional() });
}

export const eventSchema = z.discriminatedUnion('type', [
  event('run-started', { system: z.string(), task: z.string(), tools: z.array(tool), price: price.nullable() }),
  event('turn-wanted', {
    purpose,
    input: z.object({ prompt: amount, tools: amount, history: amount, ceiling: amount }),
    maxOutputTokens: count,
  }),
  event('model-called', { purpose, maxOutputTokens: count, reserved: charge }),
  event('model-replied', { purpose, message, cutOff: z.boolean(), charge, ms: amount }),
  event('model-failed', {
    purpose,
    failure,
    ms: amount,
    charge: charge.optional(),
    partialText: z.string().optional(),
  }),
  event('call-proposed', call),
  event('call-edited', call),
  event('approval-answered', { call: count.optional(), approved: z.boolean(), reason: z.string().optional() }),
  event('call-finished', {
    ...call,
    outcome: z.enum(CALL_OUTCOMES),
    text: z.string(),
    ms: amount,
    cost: amount,
    changes: z
      .array(z.object({ path: z.string(), before: z.json().optional(), after: z.json().optional() }))
      .optional(),
    response: count.optional(),
  }),
  event('turn-ended', {}),
  event('run-ended', {
    status: z.enum(END_STATUSES),
    answer: z.string(),
    stoppedBy: z.string().optional(),
    reason: z.string().optional(),
  }),
  event('run-resumed', {}),
]) satisfies z.ZodType<RunEvent>;
