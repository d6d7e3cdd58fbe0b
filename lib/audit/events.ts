import type { EventOf, RunEvent } from '../core/events';
import { stringifyJson } from '../core/json';
import type { AssistantMessage, ToolCall, ToolMessage } from '../core/messages';
import { costOf, type Nanos, type Price, toNanos, type Usage } from '../core/money';
import type { CountTokens } from '../core/ports';
import { shareOut, sumOf } from '../core/sum';
import type { ToolSpec } from '../core/tool';
import { transcriptToEvents } from '../run/transcript';
import {
  blankTurn,
  isBlankTurn,
  isTurn,
  type LoggedConversation,
  type LoggedMessage,
  type LoggedTurn,
  type Stamps,
} from './importers/importer';

interface Meters {
  countTokens: CountTokens;
  /** Of the run's own model when none is named. */
  priceOf(turn: Stamps): Price | undefined;
}

const NO_RESERVE: Price = { input: 0, output: 0 };

interface Thread {
  events: RunEvent[];
  strays: ToolMessage[];
}

/** How long each turn and each call took. The wait for a user's message is no part of either. */
function measureDurations(messages: readonly LoggedMessage[]): Map<AssistantMessage | ToolCall, number> {
  const durations = new Map<AssistantMessage | ToolCall, number>();
  const calls = new Map<string, { call: ToolCall; madeAt?: number }>();
  const between = (from = NaN, to = NaN) => Math.max(Math.round(to - from), 0) || 0;
  let previous: number | undefined;
  for (const message of messages) {
    const { startedAt, endedAt } = message;
    if (message.role === 'assistant') {
      durations.set(message, between(startedAt ?? previous, endedAt));
      for (const call of message.calls) calls.set(call.id, { call, madeAt: endedAt });
    }
    const answered = message.role === 'tool' && calls.get(message.callId);
    if (answered) durations.set(answered.call, between(startedAt ?? answered.madeAt, endedAt));
    previous = endedAt;
  }
  return durations;
}

/** A call that was billed apart is a step of its own, at its own model's price. */
export function withSideCalls(message: LoggedMessage): LoggedMessage[] {
  const { model, provider, endedAt, sideCalls } = message;
  if (!sideCalls || !isTurn(message)) return [message];
  const turns = sideCalls.map((call) =>
    blankTurn({ provider, endedAt, ...call, model: call.model ?? model, isUntraced: true }),
  );
  return [...turns, message];
}

function costOfTurn(turn: LoggedTurn, usage: Usage, meters: Meters): Nanos | null {
  if (turn.costUsd !== undefined) return toNanos(turn.costUsd);
  const price = meters.priceOf(turn);
  return price ? costOf(usage, price) : null;
}

/** One agent's events, with the times that the log has and the price of each turn's own model. */
function buildThread(logged: readonly LoggedMessage[], tools: ToolSpec[] | undefined, meters: Meters): Thread {
  const system = logged.flatMap(({ role, text }) => (role === 'system' ? text : [])).join('\n\n');
  const messages = logged.flatMap(withSideCalls).filter((message) => message.role !== 'system');
  const turns = messages.filter(isTurn);
  const usage = new Map(turns.flatMap((turn): [AssistantMessage, Usage][] => (turn.usage ? [[turn, turn.usage]] : [])));
  // With the log's own costs and no price, the budget cannot look ahead, but still sees what has been spent.
  const price = meters.priceOf({}) ?? (turns.every(({ costUsd }) => costUsd !== undefined) ? NO_RESERVE : undefined);
  const thread = transcriptToEvents({ system, messages, tools, usage, price }, meters.countTokens);
  const durations = measureDurations(logged);
  const calls = turns.flatMap((turn) => turn.calls);
  let [clock, repliedAt] = [0, 0];
  for (const event of thread.events) {
    if (event.type === 'model-replied') {
      event.charge.cost = costOfTurn(event.message, event.charge.usage, meters);
      event.ms = durations.get(event.message) ?? 0;
      clock += event.ms;
      repliedAt = clock;
    } else if (event.type === 'call-finished') {
      const call = calls[event.call - 1];
      event.ms = (call && durations.get(call)) ?? 0;
      // The calls of one turn may run side by side.
      clock = Math.max(clock, repliedAt + event.ms);
    }
    event.at = clock;
  }
  // Guards judge progress at `turn-ended`, so an untraced step gets none: it would look idle.
  return {
    ...thread,
    events: thread.events.filter(({ type, step }) => type !== 'turn-ended' || !isBlankTurn(turns[step - 1])),
  };
}

const startOf = ({ events }: Thread) => events.find((event) => event.type === 'run-started');

/** The number of the call that started a sub-agent: by its id, by its holding the task, or else the last. */
function findCaller(calls: ToolCall[], taken: Map<number, unknown>, task: string, callId?: string): number {
  const quoted = stringifyJson(task).slice(1, -1);
  const fits = ({ id, input }: ToolCall, index: number) =>
    callId ? id === callId : !taken.has(index + 1) && input.includes(quoted);
  return calls.findIndex(fits) + 1 || calls.length;
}

/** Puts each sub-agent's events inside the call that started it, and numbers steps and calls through the whole. */
function nestSubAgents(main: Thread, sides: Map<number, Thread[]>): RunEvent[] {
  const nested: RunEvent[] = [];
  let [steps, calls, agents, clock] = [0, 0, 0, 0];

  function add(
    { events }: Thread,
    caller?: Pick<EventOf<'call-finished'>, 'call' | 'tool' | 'step'> & { at: number },
  ): void {
    const agent = caller && ++agents;
    const numbers = new Map<number, number>();
    let [step, repliedAt] = [caller?.step ?? 0, 0];
    for (const given of events) {
      let event = { ...given };
      if (event.type === 'turn-wanted') step = ++steps;
      if (event.type === 'model-replied') repliedAt = event.at;
      if (event.type === 'call-proposed') numbers.set(event.call, ++calls);
      if (event.type === 'call-proposed' || event.type === 'call-finished') event.call = numbers.get(event.call) ?? 0;
      if (!caller && given.type === 'call-finished' && event.type === 'call-finished') {
        for (const side of sides.get(given.call) ?? []) add(side, { ...event, step, at: repliedAt });
        // A sub-agent's time is in its own steps.
        if (sides.has(given.call)) event.ms = 0;
      }
      if (caller && event.type === 'run-started') {
        event = { type: 'agent-started', name: caller.tool, task: event.task, call: caller.call, step, at: 0 };
      } else if (caller && event.type === 'run-ended') event = { ...event, type: 'agent-ended' };
      clock = Math.max(clock, event.at + (caller?.at ?? 0));
      nested.push({ ...event, step, at: clock, ...(agent && { agent }) });
    }
  }

  add(main);
  return nested;
}

function allThreads({ messages, tools, subAgents = [] }: LoggedConversation, meters: Meters): Thread {
  const calls = messages.flatMap((message) => (message.role === 'assistant' ? message.calls : []));
  // With no call to put them in, sub-agents are read as more of the conversation.
  if (calls.length === 0)
    return buildThread([...messages, ...subAgents.flatMap((side) => side.messages)], tools, meters);
  const main = buildThread(messages, tools, meters);
  const start = startOf(main);
  if (subAgents.length === 0 || !start) return main;

  const sides = new Map<number, Thread[]>();
  const allTools = new Map(start.tools.map((tool) => [tool.name, tool]));
  for (const { messages: own, callId } of subAgents) {
    const side = buildThread(own, tools, meters);
    const caller = findCaller(calls, sides, startOf(side)?.task ?? '', callId);
    sides.set(caller, [...(sides.get(caller) ?? []), side]);
    for (const tool of startOf(side)?.tools ?? []) allTools.set(tool.name, tool);
    main.strays = main.strays.concat(side.strays);
  }
  start.tools = [...allTools.values()];
  const names = new Set([...sides.keys()].map((call) => calls[call - 1]?.name ?? ''));
  start.agents = [...names].map((name) => ({ name, system: '', tools: [...allTools.keys()] }));
  return { events: nestSubAgents(main, sides), strays: main.strays };
}

/** Scales the estimated tokens of a run's turns to what the billed turns leave of its total. */
function spreadTotalUsage(events: RunEvent[], total: Usage, meters: Meters): void {
  const replies = events.filter((event) => event.type === 'model-replied');
  const billed = replies.filter(({ charge }) => charge.basis === 'billed');
  const estimated = replies.filter(({ charge }) => charge.basis !== 'billed');
  for (const kind of ['input', 'output', 'cacheRead', 'cacheWrite'] as const) {
    const left = (total[kind] ?? 0) - sumOf(billed, ({ charge }) => charge.usage[kind] ?? 0);
    // A total that is less than its parts is of something else.
    if (left < 0 && kind === 'input') return;
    const weights = estimated.map(({ charge: { usage } }) => (kind === 'output' ? usage.output : usage.input) + 1);
    const shares = shareOut(Math.max(left, 0), weights);
    for (const [index, { charge }] of estimated.entries()) charge.usage[kind] = shares[index] ?? 0;
  }
  for (const { charge, message } of estimated)
    Object.assign(charge, { basis: 'billed', cost: costOfTurn(message, charge.usage, meters) });
  // A budget reserves by the size of the input, so that has to follow.
  for (const [index, { input }] of events.filter((event) => event.type === 'turn-wanted').entries()) {
    input.ceiling = replies[index]?.charge.usage.input ?? input.ceiling;
    input.prompt = Math.max(input.prompt, input.ceiling - input.tools - input.history);
  }
}

/** Spreads a run's total cost over its turns, by their listed prices or, failing that, by their tokens. */
function spreadTotalCost(events: RunEvent[], usd: number): void {
  const charges = events.flatMap((event) => (event.type === 'model-replied' ? event.charge : []));
  const isPriced = charges.every(({ cost }) => cost !== null) && charges.some(({ cost }) => cost);
  const weights = charges.map(({ cost, usage }) => (isPriced ? (cost ?? 0) + 1 : usage.input + usage.output + 1));
  for (const [index, share] of shareOut(toNanos(usd), weights).entries())
    Object.assign(charges[index] ?? {}, { cost: share });
}

/** A logged conversation as the events of a run. `strays` are results that answer no call. */
export function toEvents(logged: LoggedConversation, meters: Meters): Thread {
  const thread = allThreads(logged, meters);
  if (logged.usage) spreadTotalUsage(thread.events, logged.usage, meters);
  if (logged.costUsd !== undefined) spreadTotalCost(thread.events, logged.costUsd);
  return thread;
}
