import { didRun, type RunEvent } from '../core/events';
import type { Ledger } from '../core/ledger';
import { toUsd } from '../core/money';
import type { Effect, RunResult } from '../core/run-result';
import type { Tool } from '../core/tool';
import type { RunState } from '../engine/state';
import { waitsOf } from '../engine/waits';

export function spentUsd({ cost, unpriced }: Ledger): number | null {
  return unpriced ? null : toUsd(cost);
}

export function callsThatRan(log: readonly RunEvent[]) {
  return log.filter((event) => event.type === 'call-finished').filter(({ outcome }) => didRun(outcome));
}

/** Each call is judged by the level that its tool had at the time, which a fork may since have changed. */
export function effectsOf(log: readonly RunEvent[]): Effect[] {
  let tools: Tool[] = [];
  return log.flatMap((event) => {
    if (event.type === 'run-started') tools = event.tools;
    if (event.type === 'run-forked') tools = event.setup.tools;
    if (event.type !== 'call-finished' || !didRun(event.outcome)) return [];
    const sideEffect = tools.find(({ name }) => name === event.tool)?.sideEffect ?? 'read-only';
    return sideEffect === 'read-only' ? [] : [{ tool: event.tool, sideEffect, arguments: event.arguments ?? {} }];
  });
}

/** The result of a run that has ended, or that waits for a person. */
export function resultOf({ state, log }: { state: RunState; log: readonly RunEvent[] }): RunResult {
  const { ended, ledger, steps } = state;
  const calls = callsThatRan(log);
  const question = waitsOf(state).find((wait) => wait.kind === 'question')?.question;
  return {
    status: ended?.status ?? 'needs-input',
    stoppedBy: ended?.stoppedBy ?? null,
    steps,
    toolCalls: calls.length,
    answer: ended?.answer ?? question ?? '',
    ...(ended?.reason && { reason: ended.reason }),
    costUsd: spentUsd(ledger),
    heldUsd: toUsd(ledger.held),
    tokens: { input: ledger.input, output: ledger.output },
    fired: log.flatMap((event) => event.fired ?? []),
    effects: effectsOf(log),
  };
}
