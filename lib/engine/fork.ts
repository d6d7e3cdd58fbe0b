import { InputError } from '../core/errors';
import type { EventOf, ReplacedResult, RunEvent } from '../core/events';
import { roleOf, toolsOffered } from '../core/roles';
import type { History } from './history';
import { type Agent, type RunState, withoutVerdicts } from './state';

type Forked = EventOf<'run-forked'>;

/** Where the log's latest fork is, or -1. */
export function forkIndexOf(log: readonly RunEvent[]): number {
  return log.findLastIndex(({ type }) => type === 'run-forked');
}

/** Where a result stands among the messages, or -1 when the agent no longer has it, or never did. */
export function findResult({ messages, origins }: History, { step, position }: ReplacedResult): number {
  const first = messages.findIndex(({ role }, index) => role === 'tool' && origins[index]?.step === step);
  const place = first + position - 1;
  return first !== -1 && messages[place]?.role === 'tool' && origins[place]?.step === step ? place : -1;
}

function rewritten(history: History, results: readonly ReplacedResult[], task?: string): History {
  const [messages, origins] = [[...history.messages], [...history.origins]];
  if (task !== undefined) messages[0] = { role: 'user', text: task };
  for (const result of results) {
    const place = findResult(history, result);
    const message = messages[place];
    if (message?.role !== 'tool') continue;
    messages[place] = { ...message, text: result.text, isError: result.isError };
    origins[place] = { step: result.step };
  }
  return { ...history, messages, origins };
}

/** The part of `apply` that puts a fork's set-up in force, for the agent at work and all that wait for it. */
export function applyFork(state: RunState, { setup, results }: Forked): void {
  const { task, tools, price, agents, stages, mainTools } = setup;
  Object.assign(state, { task, tools, price, cast: { agents, stages }, failures: [] });
  state.phase = withoutVerdicts(state.phase);
  for (let agent: Agent | undefined = state.agent; agent; agent = agent.caller?.agent) {
    const role = agent.caller ? roleOf(setup, agent) : { system: setup.system, tools: mainTools };
    agent.system = role.system;
    agent.tools = toolsOffered(tools, role);
    agent.history = rewritten(agent.history, results, agent.caller ? undefined : task);
    // That bill was for another request, and perhaps from another model.
    agent.lastBill = undefined;
  }
}

/** The log to replay to the guards: with the latest fork's set-up, and with the results that forks have replaced. */
export function eventsForGuards(log: readonly RunEvent[]): readonly RunEvent[] {
  const forks = log.filter((event) => event.type === 'run-forked');
  const setup = forks.at(-1)?.setup;
  if (!setup) return log;
  const replaced = new Map(
    forks.flatMap(({ results }) => results.map((each) => [`${each.step} ${each.position}`, each])),
  );
  const finished = new Map<number, number>();
  return log.map((event): RunEvent => {
    if (event.type === 'run-started') return { type: 'run-started', step: event.step, at: event.at, ...setup };
    if (event.type !== 'call-finished') return event;
    const position = (finished.get(event.step) ?? 0) + 1;
    finished.set(event.step, position);
    const result = replaced.get(`${event.step} ${position}`);
    if (!result) return event;
    const isRead = setup.tools.find(({ name }) => name === event.tool)?.sideEffect === 'read-only';
    // A write really happened, so the guards keep its true result beside the new one.
    if (!isRead) return { ...event, text: `${event.text}\n${result.text}` };
    return { ...event, text: result.text, outcome: result.isError ? 'error' : 'ok' };
  });
}

const isTurnVerdict = (event: RunEvent | undefined) =>
  event?.type === 'turn-wanted'
    ? event.purpose === 'step'
    : event?.type === 'approval-answered' && event.call === undefined;

/** How many events a fork at this step keeps: all before the step, except the guards' verdict on starting it. */
export function lengthBefore(log: readonly RunEvent[], step: number): number {
  const sent = log.findIndex(
    (event) => event.type === 'model-called' && event.purpose === 'step' && event.step === step,
  );
  const before = sent === -1 ? log : log.slice(0, sent);
  const replied = before.findLastIndex((event) => event.type === 'model-replied' && event.purpose === 'step');
  const steps = before[replied]?.step ?? 0;
  const isBetweenTurns = (event: RunEvent) =>
    isTurnVerdict(event) || /^(run-started|run-forked|turn-ended|user-spoke)$/.test(event.type);
  let length = before.findLastIndex(isBetweenTurns) + 1;
  if (steps !== step - 1 || length <= replied) {
    const last = log.findLast((event) => event.type === 'model-called' && event.purpose === 'step')?.step ?? 1;
    throw new InputError(`This run has no step ${step} to fork from. Choose one from 1 to ${last}.`);
  }
  while (isTurnVerdict(before[length - 1])) length -= 1;
  return length;
}
