import { messageOf } from '../core/errors';
import type { RunEvent } from '../core/events';
import type { Action, Firing } from '../core/firing';
import type { Finding, Guard, GuardInfo, Ladder, RunView, Scope, Watcher } from './guard';
import { createPolicy, enforces, type Policy } from './policy';

export interface ActiveGuard {
  guard: Guard;
  options: { action: Ladder };
  /** The sub-agent whose own setting this is. Left out: the scenario's. */
  subAgent?: string;
}

/** One guard at work. */
export interface Post {
  id: string;
  scope: Scope;
  watcher: Watcher;
  policy: Policy;
  enforced: boolean;
}

type Listener = (event: RunEvent) => Finding | undefined;

export function scopeOf({ scope, group }: GuardInfo): Scope {
  return scope ?? (group === 'loops' || group === 'context' ? 'agent' : group === 'answer' ? 'answer' : 'run');
}

export function openPost({ guard, options }: ActiveGuard, view: RunView): Post {
  const { action } = options;
  const post = { id: guard.id, scope: scopeOf(guard), policy: createPolicy(action), enforced: enforces(action) };
  try {
    return { ...post, watcher: guard.watch(options, view) };
  } catch (error) {
    // It fails on its first event, which is where a firing can be logged.
    const fail = () => {
      throw error;
    };
    return { ...post, watcher: { on: { 'run-started': fail } } };
  }
}

/** A summary or a report can always come from the log, so to stop or question one is only to refuse that call. */
function within(event: RunEvent, action: Action): Action {
  const isOptional = event.type === 'turn-wanted' && event.purpose !== 'step';
  return isOptional && (action === 'stop' || action === 'ask') ? 'block' : action;
}

/** Never throws. `call` is the latest call so far. */
export function judge({ id, watcher, policy }: Post, event: RunEvent, call: number): Firing | undefined {
  const { step } = event;
  try {
    const finding = (watcher.on[event.type] as Listener | undefined)?.(event);
    const action = finding && policy(finding, event);
    if (!action) return undefined;
    const { key: _key, warning: _warning, final: _final, evidence, rewrite, ...details } = finding;
    return {
      guard: id,
      action: within(event, action),
      step,
      call,
      ...details,
      evidence: evidence.filter((each) => each > 0),
      ...(rewrite && action === 'rewrite' && { rewrite }),
    };
  } catch (error) {
    const message = `The ${id} guard failed: ${messageOf(error)}`;
    return { guard: id, action: 'stop', step, call, message, evidence: [step], crashed: true };
  }
}
