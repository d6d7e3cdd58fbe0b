// Every event of a run log is declared here, and `events.ts` infers its type. Import this file only to check events:
// it loads zod, which the page's first load must not.
import * as z from 'zod';
import { ACTIONS, type Firing } from './firing';
import type { AssistantMessage } from './messages';
import type { Usage } from './money';
import { END_STATUSES } from './run-result';
import { jsonValue, ratesSchema } from './schemas';
import { SIDE_EFFECTS, type Tool, type WorldChange } from './tool';

/** For a type that is declared elsewhere. A field that its schema lacked would be dropped whenever a log is read. */
type EveryField<Type> = { [Key in keyof Required<Type>]: z.ZodType<Type[Key]> };

const amount = z.number().min(0);
const count = z.int().min(0);
const flag = z.literal(true).optional();
const strings = z.array(z.string());
const jsonObject = z.record(z.string(), jsonValue);

/** Why the model is called. Only a `step` counts as one. */
const purpose = z.enum(['step', 'report', 'summary']);
const summaryWriter = z.enum(['log', 'model']);

const usage = z.object({
  input: amount,
  output: amount,
  cacheRead: amount.optional(),
  cacheWrite: amount.optional(),
  cacheWriteHour: amount.optional(),
  reasoning: amount.optional(),
} satisfies EveryField<Usage>);

const pricedUsage = z.object({
  usage,
  /** In billionths of a dollar. Null when the model has no known price. */
  cost: amount.nullable(),
});

const charge = z.object({
  ...pricedUsage.shape,
  /** `billed` by the provider, `estimated` by the tokenizer, or the whole of what was `reserved` when no bill came. */
  basis: z.enum(['billed', 'estimated', 'reserved']),
  /** Of a reservation, the part that our own count of a whole reply accounts for. The rest is held, not spent. */
  counted: pricedUsage.optional(),
  /** Our own count of the input, given only when the bill is far under it. */
  sentInput: amount.optional(),
});

const rewrite = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('cut'), head: count, tail: count }),
  z.object({ kind: z.literal('compact'), keep: count, by: summaryWriter }),
  z.object({ kind: z.literal('board'), text: z.string(), discard: strings }),
]);

const firing: z.ZodType<Firing> = z.object({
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
  byHeld: flag,
  crashed: flag,
} satisfies EveryField<Firing>);

const tool: z.ZodType<Tool> = z.object({
  name: z.string(),
  description: z.string(),
  parameters: jsonObject,
  sideEffect: z.enum(SIDE_EFFECTS),
  sideEffectUnknown: flag,
  idempotent: z.boolean(),
  costUsd: amount,
  requires: strings.optional(),
  real: flag,
  acknowledgement: z.string().optional(),
} satisfies EveryField<Tool>);

const message: z.ZodType<AssistantMessage> = z.object({
  role: z.literal('assistant'),
  text: z.string(),
  reasoning: z.string(),
  calls: z.array(z.object({ id: z.string(), name: z.string(), input: z.string() })),
  replay: jsonValue.optional(),
} satisfies EveryField<AssistantMessage>);

const worldChange = z.object({
  path: z.string(),
  before: jsonValue.optional(),
  after: jsonValue.optional(),
} satisfies EveryField<WorldChange>);

const failure = z.object({
  cause: z.enum([
    'bad-key',
    'browser-barred',
    'cors',
    'unreachable',
    'unknown-model',
    'bad-request',
    'context-too-long',
    'quota',
    'rate-limit',
    'server',
    'broken-stream',
    'timeout',
    'cancelled',
    'interrupted',
  ]),
  /** What went wrong and what to do about it. Never holds a key. */
  message: z.string(),
  /** Sending the same request again could work. */
  retryable: z.boolean(),
  retryAfterMs: amount.optional(),
});

const call = {
  /** Counts the run's calls from 1. */
  call: count,
  tool: z.string(),
  /** Null when the model's arguments were not a JSON object. */
  arguments: jsonObject.nullable(),
};

const result = {
  /** `unknown`: a real call was cut off, and may or may not have done its work. */
  outcome: z.enum(['ok', 'error', 'timeout', 'unknown', 'blocked', 'denied', 'skipped']),
  text: z.string(),
};

/** What a sub-agent or a stage is given. */
const role = z.object({
  name: z.string(),
  system: z.string(),
  /** The names of the tools that it is offered, other agents among them. */
  tools: strings,
  /** The JSON Schema of a sub-agent's result. */
  handoff: jsonObject.optional(),
});

const setup = {
  system: z.string(),
  task: z.string(),
  /** Every tool of the run: the scenario's, its sub-agents, and those that guards bring. */
  tools: z.array(tool),
  price: ratesSchema.extend({ tiers: z.array(ratesSchema.extend({ above: amount })).optional() }).nullable(),
  /** Each is also a tool, of the same name. */
  agents: z.array(role).optional(),
  stages: z.array(role.extend({ task: z.string() })).optional(),
  /** The names of the tools that the main agent is offered. Left out: all. */
  mainTools: strings.optional(),
  /** In a fork: the real calls that the original run had already made. */
  madeBefore: z.array(z.object({ ...call, ...result }).omit({ call: true })).optional(),
};

/** What stands in for old turns, a line for each thing. Every list is bounded. */
const historySummary = z.object({
  /** The first and the last step that it covers. */
  from: count,
  to: count,
  /** Who wrote `known`. The other lists always come from the log. */
  by: summaryWriter,
  known: strings,
  /** Calls that changed something, and what the user said when asked. */
  done: strings,
  failed: strings,
  /** How many lines of `done` and `failed` no longer fit. */
  leftOut: count,
});

/** How a run, a sub-agent or a stage ended. */
const end = {
  status: z.enum(END_STATUSES),
  answer: z.string(),
  stoppedBy: z.string().optional(),
  reason: z.string().optional(),
};

/** What the engine adds to every event. */
export const stamp = z.object({
  /** Counts the model turns of all agents together. A call keeps the step that made it, however late it ends. */
  step: count,
  /** Active milliseconds since the start. Pauses and waits for a person do not count. */
  at: amount,
  /** The sub-agent or stage at work, numbered from 1 in the order that they start. Left out: the main agent. */
  agent: count.optional(),
  /** Kept on the event that caused them, so that no prefix of a log holds one without the other. */
  fired: z.array(firing).optional(),
});

function event<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), ...shape, ...stamp.shape });
}

export const eventSchema = z.discriminatedUnion('type', [
  event('run-started', setup),
  // The guards' chance to refuse a model call before it is sent.
  event('turn-wanted', {
    purpose,
    /** In tokens. The estimate is the sum of the first three; no bill passes `ceiling`. */
    input: z.object({ prompt: amount, tools: amount, history: amount, ceiling: amount }),
    maxOutputTokens: count,
  }),
  event('model-called', { purpose, maxOutputTokens: count, reserved: charge }),
  event('model-replied', { purpose, message, cutOff: z.boolean(), charge, ms: amount }),
  event('model-failed', {
    purpose,
    failure,
    ms: amount,
    /** Left out: the request was refused, which costs nothing. */
    charge: charge.optional(),
    partialText: z.string().optional(),
  }),
  // The guards' chance to refuse a tool call before it runs.
  event('call-proposed', call),
  // A person changed a call's arguments while approving it, so they are checked again.
  event('call-edited', call),
  event('approval-answered', {
    /** Left out: the question was whether the run may go on. */
    call: count.optional(),
    approved: z.boolean(),
    reason: z.string().optional(),
  }),
  // A real call is about to start. Simulated ones have no such event, since they can be made again.
  event('call-started', call),
  event('call-finished', {
    ...call,
    ...result,
    ms: amount,
    /** In billionths of a dollar. */
    cost: amount,
    changes: z.array(worldChange).optional(),
    /** Which of a simulated tool's responses answered. */
    response: count.optional(),
    /** The result is one of `madeBefore`, and the tool was not called again. */
    replayed: flag,
    /** A browser sent it, and may have sent it again unasked. */
    mayRepeat: flag,
  }),
  // In a conversation, a user's turn after the task. It follows the step that it is stamped with.
  event('user-spoke', { text: z.string() }),
  // Every call of the step has its result, and the run goes on.
  event('turn-ended', {}),
  // The agent's turns up to step `summary.to` give way to the summary.
  event('history-compacted', { summary: historySummary }),
  // A sub-agent begins work on `call`. With no `call`, a stage begins.
  event('agent-started', { name: z.string(), task: z.string(), call: count.optional() }),
  event('agent-ended', end),
  event('run-ended', end),
  // A run that failed, was cancelled or ran out of time in mid-call goes on. `released`: no money stays held.
  event('run-resumed', { released: flag }),
  // The events before it are another run's. From here on `setup` is in force.
  event('run-forked', {
    setup: z.object(setup),
    /** Each at a path of `--set`. No `before`: added. No `after`: removed. */
    changes: z.array(z.object({ path: z.string(), before: z.string().optional(), after: z.string().optional() })),
    /** What the model reads in place of a result. `position` counts that step's calls from 1. */
    results: z.array(z.object({ step: count, position: z.int().min(1), text: z.string(), isError: z.boolean() })),
  }),
]);
