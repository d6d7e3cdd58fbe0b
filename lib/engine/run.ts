import type { EventBody, EventOf, RunEvent, Status } from '../core/events';
import type { Ports } from '../core/ports';
import type { Cast, Role } from '../core/roles';
import { type ActiveGuard, createMonitor, guardsForAgent, type Monitor } from '../guards/monitor';
import { apply } from './apply';
import type { User } from './conversation';
import { eventsForGuards } from './fork';
import { interruptedCalls } from './real-calls';
import { emptyState, type RunState } from './state';
import type { SupportControls } from './support';

export interface RunSetup
  extends Pick<EventOf<'run-started'>, 'system' | 'task' | 'tools' | 'price' | 'earlier'>,
    Cast {
  guards: readonly ActiveGuard[];
  maxOutputTokens: number;
  modelReport: boolean;
  user?: User;
  /** Logs the checks that take time. Awaited whenever the run has come to an end, before that is logged. */
  check?(run: Run, end: { status: Status; answer?: string }, controls: SupportControls): Promise<void>;
}

export interface Run {
  readonly setup: RunSetup;
  readonly ports: Ports;
  readonly log: RunEvent[];
  readonly state: RunState;
  readonly monitor: Monitor;
}

/** Starts a run, or takes one up from any prefix of its log. Starting, resuming and reloading are all this. */
export function openRun(setup: RunSetup, ports: Ports, prefix: readonly RunEvent[] = []): Run {
  const monitor = createMonitor(setup.guards, ports.countTokens);
  const run = { setup, ports, log: [...prefix], state: emptyState(), monitor };
  // The guards rebuild their memory. Their firings are dropped, since the log already has those made at the time.
  for (const event of eventsForGuards(prefix)) monitor.push(event);
  for (const event of prefix) {
    apply(run.state, event);
    ports.tools.restore(event);
  }
  if (prefix.length === 0) record(run, startEvent(setup));
  return run;
}

/** Every agent is also offered the tools that its guards bring. */
function startEvent(setup: RunSetup): EventBody {
  const { system, task, earlier, tools, price, guards, agents = [], stages = [], mainTools } = setup;
  const brought = new Set(guards.flatMap(({ guard }) => guard.tools ?? []));
  const equipped = (names: string[], subAgent?: string) => [
    ...names,
    ...guardsForAgent(guards, subAgent).flatMap(({ guard }) => guard.tools?.map(({ name }) => name) ?? []),
  ];
  const equip = <Each extends Role>(role: Each, subAgent?: string) => ({
    ...role,
    tools: equipped(role.tools, subAgent),
  });
  return {
    type: 'run-started',
    system,
    task,
    tools: [...tools, ...[...brought].map((tool) => ({ acknowledgement: 'Noted.', ...tool }))],
    price,
    ...(earlier && { earlier }),
    ...(agents.length > 0 && { agents: agents.map((role) => equip(role, role.name)) }),
    ...(stages.length > 0 && { stages: stages.map((stage) => equip(stage)) }),
    ...((mainTools || agents.length > 0) && { mainTools: equipped(mainTools ?? tools.map(({ name }) => name)) }),
  };
}

/** The only way into the log: the guards judge the event, `apply` folds it into the state, and the port stores it. */
export function record({ log, state, monitor, ports }: Run, body: EventBody, at = state.at): void {
  const event = body as RunEvent;
  event.step = stepNumberFor(state, body);
  event.at = at;
  const agent = body.type === 'agent-started' ? state.agentsStarted + 1 : state.agent.number;
  if (agent && body.type !== 'run-ended' && body.type !== 'run-resumed') event.agent = agent;
  const fired = monitor.push(event);
  if (fired.length > 0) event.fired = fired;
  log.push(event);
  apply(state, event);
  ports.append(event);
}

const INTERRUPTED = {
  cause: 'interrupted',
  message: 'The run was interrupted while the model was replying.',
  retryable: false,
} as const;

/** Logs the real calls that a reload or a crash cut off. The model's may have been billed, and a tool's may have worked. */
export function recordInterruptedCalls(run: Run): void {
  const { phase, support } = run.state;
  if (support.calling) {
    const { role, reserved } = support.calling;
    record(run, { type: 'support-failed', role, failure: { ...INTERRUPTED }, charge: reserved });
  }
  if (phase.is === 'calling' && run.ports.model.live) {
    const { purpose, reserved } = phase.called;
    record(run, { type: 'model-failed', purpose, failure: { ...INTERRUPTED }, charge: reserved, ms: 0 });
  }
  for (const event of interruptedCalls(run.state)) record(run, event);
}

/** A model turn has its number from the moment that it is sent. One that a guard refuses never gets one. */
function stepNumberFor({ steps, phase }: RunState, body: EventBody): number {
  if ('purpose' in body) return body.type !== 'turn-wanted' && body.purpose === 'step' ? steps + 1 : steps;
  return phase.is === 'acting' && body.type !== 'run-ended' && body.type !== 'agent-ended' ? phase.step : steps;
}
