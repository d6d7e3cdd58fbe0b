import * as z from 'zod';
import { CALL_OUTCOMES, CHARGE_BASES, END_STATUSES, FAILURE_CAUSES, PURPOSES, type RunEvent } from '../core/events';
import { ACTIONS } from '../core/firing';
import { jsonValue } from '../core/json-value';
import { SIDE_EFFECTS } from '../core/tool';
import { ratesSchema } from './schema';

const amount = z.number().min(0);
const count = z.int().min(0);
const jsonObject = z.record(z.string(), jsonValue);
const purpose = z.enum(PURPOSES);
const call = { call: count, tool: z.string(), arguments: jsonObject.nullable() };
const result = { outcome: z.enum(CALL_OUTCOMES), text: z.string() };

const usage = z.object({
  input: amount,
  output: amount,
  cacheRead: amount.optional(),
  cacheWrite: amount.optional(),
  cacheWriteHour: amount.optional(),
  reasoning: amount.optional(),
});

const priced = z.object({ usage, cost: amount.nullable() });
const charge = priced.extend({ basis: z.enum(CHARGE_BASES), counted: priced.optional(), sentInput: amount.optional() });

const writer = z.enum(['log', 'model']);
const lines = z.array(z.string());

const rewrite = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('cut'), head: count, tail: count }),
  z.object({ kind: z.literal('compact'), keep: count, by: writer }),
  z.object({ kind: z.literal('board'), text: z.string(), discard: lines }),
]);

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
  rewrite: rewrite.optional(),
  agent: count.optional(),
  byHeld: z.literal(true).optional(),
  crashed: z.literal(true).optional(),
});

const tool = z.object({
  name: z.string(),
  description: z.string(),
  parameters: jsonObject,
  sideEffect: z.enum(SIDE_EFFECTS),
  sideEffectUnknown: z.literal(true).optional(),
  idempotent: z.boolean(),
  costUsd: amount,
  requires: z.array(z.string()).optional(),
  real: z.literal(true).optional(),
  acknowledgement: z.string().optional(),
});

const message = z.object({
  role: z.literal('assistant'),
  text: z.string(),
  reasoning: z.string(),
  calls: z.array(z.object({ id: z.string(), name: z.string(), input: z.string() })),
  replay: jsonValue.optional(),
});

const failure = z.object({
  cause: z.enum(FAILURE_CAUSES),
  message: z.string(),
  retryable: z.boolean(),
  retryAfterMs: amount.optional(),
});

const price = ratesSchema.extend({ tiers: z.array(ratesSchema.extend({ above: amount })).optional() });

const role = z.object({ name: z.string(), system: z.string(), tools: lines, handoff: jsonObject.optional() });

const end = {
  status: z.enum(END_STATUSES),
  answer: z.string(),
  stoppedBy: z.string().optional(),
  reason: z.string().optional(),
};

const setup = {
  system: z.string(),
  task: z.string(),
  tools: z.array(tool),
  price: price.nullable(),
  agents: z.array(role).optional(),
  stages: z.array(role.extend({ task: z.string() })).optional(),
  mainTools: lines.optional(),
  madeBefore: z.array(z.object({ ...call, ...result }).omit({ call: true })).optional(),
};

const stamp = { step: count, at: amount, agent: count.optional(), fired: z.array(firing).optional() };

function event<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), ...shape, ...stamp });
}

export const eventSchema = z.discriminatedUnion('type', [
  event('run-started', setup),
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
  event('call-started', call),
  event('call-finished', {
    ...call,
    ...result,
    ms: amount,
    cost: amount,
    changes: z
      .array(z.object({ path: z.string(), before: jsonValue.optional(), after: jsonValue.optional() }))
      .optional(),
    response: count.optional(),
    replayed: z.literal(true).optional(),
    mayRepeat: z.literal(true).optional(),
  }),
  event('user-spoke', { text: z.string() }),
  event('turn-ended', {}),
  event('history-compacted', {
    summary: z.object({ from: count, to: count, by: writer, known: lines, done: lines, failed: lines, leftOut: count }),
  }),
  event('agent-started', { name: z.string(), task: z.string(), call: count.optional() }),
  event('agent-ended', end),
  event('run-ended', end),
  event('run-resumed', { released: z.literal(true).optional() }),
  event('run-forked', {
    setup: z.object(setup),
    changes: z.array(z.object({ path: z.string(), before: z.string().optional(), after: z.string().optional() })),
    results: z.array(z.object({ step: count, position: z.int().min(1), text: z.string(), isError: z.boolean() })),
  }),
]) satisfies z.ZodType<RunEvent>;
