import { didRun } from '../core/events';
import type { RunnableCall } from './act';
import { interruptedCalls, recordedFor } from './real-calls';
import { type Run, record } from './run';
import { costOfCall, toolNamed } from './state';

/** Runs calls side by side. A real one is logged before it starts, so that nothing can start it a second time. */
export async function runTools(run: Run, step: number, calls: RunnableCall[], signal: AbortSignal): Promise<void> {
  const { state, monitor, ports, setup } = run;
  const { ms, toolMs } = monitor.allowance();
  const controls = { signal, timeoutMs: Math.min(ms, toolMs) };
  const startedAt = state.at;
  const results = await Promise.all(
    calls.map(async ({ call, tool, arguments: given }) => {
      const made = { call, tool, arguments: given };
      // The set-up is asked, not the log: it is what the ports were wired from.
      if (toolNamed(setup, tool)?.real) {
        const [recorded] = recordedFor(state, made);
        if (recorded) return { ...recorded, ...made, ms: 0, cost: 0, replayed: true as const };
        record(run, { type: 'call-started', ...made });
      }
      const outcome = await ports.tools.run({ step, call, tool, arguments: given }, controls);
      return { call, tool, arguments: given, ...outcome, cost: didRun(outcome.outcome) ? costOfCall(state, tool) : 0 };
    }),
  );
  for (const result of results) {
    record(run, { type: 'call-finished', ...result }, Math.max(state.at, startedAt + result.ms));
  }
}

/** Logs that the real calls which were cut off have an unknown outcome, and starts nothing else. */
export function settleInterruptedCalls(run: Run): void {
  for (const event of interruptedCalls(run.state)) record(run, event);
}
