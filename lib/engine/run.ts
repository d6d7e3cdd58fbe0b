import type { EventBody, EventOf, RunEvent } from '../core/events';
import type { Ports } from '../core/ports';
import { type ActiveGuard, createMonitor, type Monitor } from '../guards/monitor';
import { apply } from './apply';
import { emptyState, type RunState } from './state';

export interface RunSetup extends Pick<EventOf<'run-started'>, 'system' | 'task' | 'tools' | 'price'> {
  guards: readonly ActiveGuard[];
  maxOutputTokens: number;
  modelReport: boolean;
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
  for (const event of prefix) {
    // The guards only catch up: what they did at the time is in the log.
    run.monitor.push(event);
    apply(run.state, event);
    ports.tools.restore(event);
  }
  const { system, task, price, guards } = setup;
  const brought = guards.flatMap(({ guard }) => guard.tools ?? []);
  const tools = [...setup.tools, ...brought.map((tool) => ({ acknowledgement: 'Noted.', ...tool }))];
  if (prefix.length === 0) record(run, { type: 'run-started', system, task, tools, price });
  return run;
}

/** The only way into the log: the guards see the event, the state takes it, and the port keeps it. */
export function record({ log, state, monitor, ports }: Run, body: EventBody, at = state.at): void {
  const event = body as RunEvent;
  event.step = stepOf(state, body);
  event.at = at;
  const fired = monitor.push(event);
  if (fired.length > 0) event.fired = fired;
  log.push(event);
  apply(state, event);
  ports.append(event);
}

/** A model turn has its number from the moment that it is sent. One that a guard refuses never gets one. */
function stepOf({ steps }: RunState, body: EventBody): number {
  return body.type !== 'turn-wanted' && 'purpose' in body && body.purpose === 'step' ? steps + 1 : steps;
}
