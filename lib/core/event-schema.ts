// Every event of a run log is declared here, with the descriptions that docs/reference/events.md prints.
// `events.ts` infers the types. Import this file only to check events: it loads zod, which the page's first load must not.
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

const purpose = z
  .enum(['step', 'report', 'summary'])
  .describe('Why the model is called. Only `step` counts as a step.');
const supportRole = z.enum(['user', 'tool', 'judge', 'proposer', 'case-writer']).describe('The part that it plays.');
const playedUser = {
  by: z
    .enum(['person', 'script', 'model'])
    .optional()
    .describe('Who replied to the agent: a person, `user.replies` or the support model.'),
  last: flag.describe('The simulated user is done after this.'),
};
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
  cost: amount.nullable().describe('In billionths of a dollar. Null when the model has no known price.'),
});

const charge = z.object({
  ...pricedUsage.shape,
  basis: z
    .enum(['billed', 'estimated', 'reserved'])
    .describe(
      '`billed` by the provider, `estimated` by the tokenizer, or the whole of what was `reserved` when no bill came.',
    ),
  counted: pricedUsage
    .optional()
    .describe(
      'Of a reservation, the part that our own count of a whole reply accounts for. The rest is held, not spent.',
    ),
  sentInput: amount.optional().describe('Our own count of the input, given only when the bill is far under it.'),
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
  gaveUp: z.literal(true).optional(),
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
  message: z.string().describe('What went wrong and what to do about it. Never holds a key.'),
  retryable: z.boolean().describe('Sending the same request again could work.'),
  retryAfterMs: amount.optional(),
});

const call = {
  call: count.describe("Counts the run's calls from 1."),
  tool: z.string(),
  arguments: jsonObject.nullable().describe("Null when the model's arguments were not a JSON object."),
};

const result = {
  outcome: z
    .enum(['ok', 'error', 'timeout', 'unknown', 'blocked', 'denied', 'skipped'])
    .describe('The first four ran. `unknown`: a real call was cut off, and may have done its work.'),
  text: z.string(),
};

/** What a sub-agent or a stage is given. */
const role = z.object({
  name: z.string(),
  system: z.string(),
  tools: strings.describe('The names of the tools that it is offered, other agents among them.'),
  handoff: jsonObject.optional().describe("The JSON Schema of a sub-agent's result."),
});

const setup = {
  system: z.string(),
  task: z.string(),
  tools: z.array(tool).describe("Every tool of the run: the scenario's, its sub-agents, and those that guards bring."),
  price: ratesSchema.extend({ tiers: z.array(ratesSchema.extend({ above: amount })).optional() }).nullable(),
  agents: z.array(role).optional().describe('Each is also a tool, of the same name.'),
  stages: z.array(role.extend({ task: z.string() })).optional(),
  mainTools: strings.optional().describe('The names of the tools that the main agent is offered. Left out: all.'),
  madeBefore: z
    .array(z.object({ ...call, ...result }).omit({ call: true }))
    .optional()
    .describe('In a fork: the real calls that the original run had already made.'),
};

/** What stands in for old turns, a line for each thing. Every list is bounded. */
const historySummary = z.object({
  from: count.describe('The first and the last step that it covers.'),
  to: count,
  by: summaryWriter.describe('Who wrote `known`. The other lists always come from the log.'),
  known: strings,
  done: strings.describe('Calls that changed something, and what the user said when asked.'),
  failed: strings,
  leftOut: count.describe('How many lines of `done` and `failed` no longer fit.'),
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
  step: count.describe(
    'Counts the model turns of all agents together. A call keeps the step that made it, however late it ends.',
  ),
  at: amount.describe('Active milliseconds since the start. Pauses and waits for a person do not count.'),
  agent: count
    .optional()
    .describe(
      'The sub-agent or stage at work, numbered from 1 in the order that they start. Left out: the main agent.',
    ),
  fired: z.array(firing).optional().describe('The guards that this event set off.'),
});

function event<const Type extends string, Shape extends z.ZodRawShape>(type: Type, when: string, shape: Shape) {
  return z.object({ type: z.literal(type), ...shape, ...stamp.shape }).describe(when);
}

export const eventSchema = z.discriminatedUnion('type', [
  event('run-started', 'The first event of every run.', setup),
  event('turn-wanted', 'A model call is due. Guards can still refuse it.', {
    purpose,
    input: z
      .object({ prompt: amount, tools: amount, history: amount, ceiling: amount })
      .describe('In tokens. The estimate is the sum of the first three; no bill passes `ceiling`.'),
    maxOutputTokens: count,
  }),
  event('model-called', 'The call is sent, with its worst case reserved.', {
    purpose,
    maxOutputTokens: count,
    reserved: charge,
  }),
  event('model-replied', 'The reply is in.', { purpose, message, cutOff: z.boolean(), charge, ms: amount }),
  event('model-failed', 'The model call failed.', {
    purpose,
    failure,
    ms: amount,
    charge: charge.optional().describe('Left out: the request was refused, which costs nothing.'),
    partialText: z.string().optional(),
  }),
  event('call-proposed', 'A tool call is due. Guards can still refuse it.', call),
  event('call-edited', "A person changed a call's arguments, so they are checked again.", call),
  event('approval-answered', 'A person said yes or no.', {
    call: count.optional().describe('Left out: the question was whether the run may go on.'),
    approved: z.boolean(),
    reason: z.string().optional(),
  }),
  event(
    'call-started',
    'A real tool is about to be called. If no `call-finished` follows, the outcome is unknown.',
    call,
  ),
  event('call-finished', 'A call has its result, whether or not it ran.', {
    ...call,
    ...result,
    ms: amount,
    cost: amount.describe('In billionths of a dollar.'),
    changes: z.array(worldChange).optional().describe('What it changed in the simulated world.'),
    response: count.optional().describe("Which of a simulated tool's responses answered."),
    improvised: flag.describe('The support model made the result up.'),
    replayed: flag.describe('The result is one of `madeBefore`, and the tool was not called again.'),
    mayRepeat: flag.describe('A browser sent it, and may have sent it again unasked.'),
    ...playedUser,
  }),
  event('user-spoke', "A user's turn after the task. It follows the step that it is stamped with.", {
    text: z.string(),
    toModel: flag.describe(
      "It joins the model's history, and opens an answered run again. Left out: it is only a record.",
    ),
    ...playedUser,
  }),
  event('conversation-ended', "The scenario's `user` says no more.", {
    why: z.enum(['replies', 'done', 'maxTurns']).describe('The replies ran out, it was done, or it had all its turns.'),
  }),
  event('support-called', 'The support model is asked, with the worst case reserved.', {
    role: supportRole,
    key: z.string().describe('A hash of the question. A run pays for each question once.'),
    reserved: charge,
  }),
  event('support-replied', "The support model's reply is in.", {
    role: supportRole,
    key: z.string(),
    text: z.string(),
    charge,
  }),
  event('support-failed', 'The support model gave no reply that can be used.', {
    role: supportRole,
    failure,
    charge: charge.optional(),
  }),
  event('run-checked', 'A check that needs more than the log has judged the run so far.', {
    check: z.string().describe('Its place in `expect`, such as `rubric.0`.'),
    verdict: z.enum(['pass', 'fail', 'error']),
    reason: z.string(),
  }),
  event('turn-ended', 'Every call of the step has its result, and the run goes on.', {}),
  event('history-compacted', 'The turns up to step `summary.to` give way to the summary.', { summary: historySummary }),
  event('agent-started', 'A sub-agent begins work on `call`. With no `call`, a stage begins.', {
    name: z.string(),
    task: z.string(),
    call: count.optional(),
  }),
  event('agent-ended', 'A sub-agent or a stage ends.', end),
  event('run-ended', 'The run ends. If it is taken up again, the last of these counts.', end),
  event('run-resumed', 'A failed or interrupted run goes on. With `released`, held money no longer counts.', {
    released: flag,
  }),
  event('run-forked', "The events before this are another run's. From here on, `setup` is in force.", {
    setup: z.object(setup),
    changes: z
      .array(z.object({ path: z.string(), before: z.string().optional(), after: z.string().optional() }))
      .describe('Each at a path of `--set`. No `before`: added. No `after`: removed.'),
    results: z
      .array(z.object({ step: count, position: z.int().min(1), text: z.string(), isError: z.boolean() }))
      .describe("What the model reads in place of a result. `position` counts that step's calls from 1."),
  }),
]);
