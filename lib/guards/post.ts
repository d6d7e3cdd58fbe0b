import { messageOf } from '../core/errors';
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

/** One guard at work. */
export interface Post {
  id: string;
  scope: Scope;
  watcher: Watcher;
  policy: Policy;
  enforced: boolean;
}

/** A guard, and what it does with one type of event. */
export interface Hearing {
  post: Post;
  listen(event: RunEvent): Finding | undefined;
}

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

/** The guards that listen to each type of event. Most listen to few, so no event goes round them all. */
export function hearingsOf(posts: readonly Post[]): Map<string, Hearing[]> {
  const hearings = new Map<string, Hearing[]>();
  for (const post of posts) {
    for (const [type, listen] of Object.entries(post.watcher.on)) {
      hearings.set(type, [...(hearings.get(type) ?? []), { post, listen }]);
    }
  }
  return hearings;
}

/** A summary or a report can always come from the log, so to stop or question one is only to refuse that call. */
function within(event: RunEvent, action: Action): Action {
  const isOptional = event.type === 'turn-wanted' && event.purpose !== 'step';
  return isOptional && (action === 'stop' || action === 'ask') ? 'block' : action;
}

const spell = (words: Words) => (typeof words === 'string' ? words : words());

/** Never throws. `call` is the latest call so far. */
export function judge({ post: { id, policy }, listen }: Hearing, event: RunEvent, call: number): Firing | undefined {
  try {
    const finding = listen(event);
    const action = finding && policy(finding, event);
    if (!action) return undefined;
    const { key: _key, warning: _warning, final: _final, message, advice, evidence, rewrite, ...details } = finding;
    return {
      guard: id,
      action: within(event, action),
      step: event.step,
      call,
      message: spell(message),
      ...(advice && { advice: spell(advice) }),
      ...details,
      evidence: evidence.filter((each) => each > 0),
      ...(rewrite && action === 'rewrite' && { rewrite }),
    };
  } catch (error) {
    const { step } = event;
    const message = `The ${id} guard failed: ${messageOf(error)}`;
    return { guard: id, action: 'stop', step, call, message, evidence: [step], crashed: true };
  }
}
