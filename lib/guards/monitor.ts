import { messageOf } from '../core/errors';
import type { EventOf, RunEvent } from '../core/events';
import type { Firing } from '../core/firing';
import { emptyLedger, post } from '../core/ledger';
import type { CountTokens } from '../core/ports';
import type { Allowance, Finding, Guard, Ladder, Watcher } from './guard';
import { createPolicy, enforces, type Policy } from './policy';

export interface ActiveGuard {
  guard: Guard;
  options: { action: Ladder };
}

/** The guards of one run. The same monitor serves a live run, a resumed one and a what-if. */
export interface Monitor {
  /** Every firing that the event causes, in the guards' order. Never throws. */
  push(event: RunEvent): Firing[];
  allowance(): Allowance;
  gauges(): Record<string, number>;
}

interface Post {
  id: string;
  watcher: Watcher;
  policy: Policy;
  enforced: boolean;
}

type Listener = (event: RunEvent) => Finding | undefined;

/** For a log that is judged without its tokenizer. Four bytes to a token suits English and Chinese alike. */
const roughTokens: CountTokens = (text) => Math.ceil(new TextEncoder().encode(text).length / 4);

export function createMonitor(guards: readonly ActiveGuard[], countTokens = roughTokens): Monitor {
  const ledger = emptyLedger();
  const posts: Post[] = [];
  let at = 0;
  let call = 0;

  function start({ task, tools, price }: EventOf<'run-started'>, { guard, options }: ActiveGuard): void {
    const run = {
      task,
      tools: new Map(tools.map((tool) => [tool.name, tool])),
      price,
      ledger,
      countTokens,
      get at() {
        return at;
      },
    };
    const { action } = options;
    const watcher = guard.watch(options, run);
    posts.push({ id: guard.id, watcher, policy: createPolicy(action), enforced: enforces(action) });
  }

  function judge({ id, watcher, policy }: Post, event: RunEvent): Firing | undefined {
    const finding = (watcher.on[event.type] as Listener | undefined)?.(event);
    const action = finding && policy(finding, event);
    if (!action) return undefined;
    const { key: _key, warning: _warning, evidence, ...details } = finding;
    return { guard: id, action, step: event.step, call, ...details, evidence: evidence.filter((step) => step > 0) };
  }

  function crash(guard: string, error: unknown, step: number): Firing {
    const message = `The ${guard} guard failed: ${messageOf(error)}`;
    return { guard, action: 'stop', step, call, message, evidence: [step], crashed: true };
  }

  return {
    push(event) {
      const fired: Firing[] = [];
      at = event.at;
      post(ledger, event);
      if (event.type === 'call-proposed') call = event.call;
      if (event.type === 'run-started') {
        for (const active of guards) {
          try {
            start(event, active);
          } catch (error) {
            fired.push(crash(active.guard.id, error, event.step));
          }
        }
      }
      for (const each of posts) {
        try {
          const firing = judge(each, event);
          if (firing) fired.push(firing);
        } catch (error) {
          fired.push(crash(each.id, error, event.step));
        }
      }
      return fired;
    },

    allowance() {
      const least = { outputTokens: Infinity, ms: Infinity, toolMs: Infinity };
      for (const { watcher, enforced } of posts) {
        if (!enforced || !watcher.allowance) continue;
        const { outputTokens = Infinity, ms = Infinity, toolMs = Infinity } = watcher.allowance();
        least.outputTokens = Math.min(least.outputTokens, outputTokens);
        least.ms = Math.min(least.ms, ms);
        least.toolMs = Math.min(least.toolMs, toolMs);
      }
      return least;
    },

    gauges() {
      return Object.fromEntries(posts.flatMap(({ id, watcher }) => (watcher.gauge ? [[id, watcher.gauge()]] : [])));
    },
  };
}
