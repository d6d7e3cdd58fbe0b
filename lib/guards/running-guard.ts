import { errorMessage } from '../core/errors';
import type { RunEvent } from '../core/events';
import type { Action, Firing } from '../core/firing';
import type { Finding, Guard, GuardInfo, Ladder, RunView, Scope, Watcher, Words } from './guard';
import { createPolicy, enforces, type Policy } from './policy';

export interface ActiveGuard {
  guard: Guard;
  options: { action: Ladder };
  /** The sub-agent whose own setting this is. Left out: the scenario's. */
  subAgent?: string;
}

/** A guard with its watcher and policy, for one run or one agent. */
export interface RunningGuard {
  id: string;
  scope: Scope;
  watcher: Watcher;
  policy: Policy;
  enforced: boolean;
}

/** A running guard, and what it does with one type of event. */
export interface Subscription {
  running: RunningGuard;
  listen(event: RunEvent): Finding | undefined;
}

export function scopeOf({ scope, group }: GuardInfo): Scope {
  return scope ?? (group === 'loops' || group === 'context' ? 'agent' : group === 'answer' ? 'answer' : 'run');
}

export function startGuard({ guard, options }: ActiveGuard, view: RunView): RunningGuard {
  const { action } = options;
  const running = { id: guard.id, scope: scopeOf(guard), policy: createPolicy(action), enforced: enforces(action) };
  try {
    return { ...running, watcher: guard.watch(options, view) };
  } catch (error) {
    // It fails on its first event, which is where a firing can be logged.
    const fail = () => {
      throw error;
    };
    return { ...running, watcher: { on: { 'run-started': fail } } };
  }
}

/** The guards that listen to each type of event. Most listen to few, so no event goes round them all. */
export function subscriptionsOf(guards: readonly RunningGuard[]): Map<string, Subscription[]> {
  const subscriptions = new Map<string, Subscription[]>();
  for (const running of guards) {
    for (const [type, listen] of Object.entries(running.watcher.on)) {
      subscriptions.set(type, [...(subscriptions.get(type) ?? []), { running, listen }]);
    }
  }
  return subscriptions;
}

/** Stop and ask become block for a summary or a report, since the engine can write those from the log. */
function actionOn(event: RunEvent, action: Action): Action {
  const isOptional = event.type === 'turn-wanted' && event.purpose !== 'step';
  return isOptional && (action === 'stop' || action === 'ask') ? 'block' : action;
}

const resolveWords = (words: Words) => (typeof words === 'string' ? words : words());

/** Never throws. `call` is the latest call so far. */
export function judge(
  { running: { id, policy }, listen }: Subscription,
  event: RunEvent,
  call: number,
): Firing | undefined {
  try {
    const finding = listen(event);
    const action = finding && policy(finding, event);
    if (!action) return undefined;
    const { key: _key, warning: _warning, final: _final, message, advice, evidence, rewrite, ...details } = finding;
    return {
      guard: id,
      action: actionOn(event, action),
      step: event.step,
      call,
      message: resolveWords(message),
      ...(advice && { advice: resolveWords(advice) }),
      ...details,
      evidence: evidence.filter((each) => each > 0),
      ...(rewrite && action === 'rewrite' && { rewrite }),
    };
  } catch (error) {
    const { step } = event;
    const message = `The ${id} guard failed: ${errorMessage(error)}`;
    return { guard: id, action: 'stop', step, call, message, evidence: [step], crashed: true };
  }
}
