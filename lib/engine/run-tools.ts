import { didRun, type EventBody } from '../core/events';
import type { CallControls } from '../core/ports';
import type { RunnableCall } from './act';
import { interruptedCalls, recordedFor } from './real-calls';
import { type Run, record } from './run';
import { costOfCall, toolNamed } from './state';

type Result = Extract<EventBody, { type: 'call-finished' }>;

/** A real call is logged before it starts, so that nothing can start it a second time. */
async function runTool(run: Run, step: number, made: RunnableCall, controls: CallControls): Promise<Result> {
  const { state, ports, setup } = run;
  const { call, tool, arguments: given } = made;
  const type = 'call-finished';
  // The set-up is asked, not the log: it is what the ports were wired from.
  if (toolNamed(setup, tool)?.real) {
    const [recorded] = recordedFor(state, made);
    if (recorded) return { type, ...recorded, call, tool, arguments: given, ms: 0, cost: 0, replayed: true };
    record(run, { type: 'call-started', call, tool, arguments: given });
  }
  const outcome = await ports.tools.run({ step, call, tool, arguments: given }, controls);
  const cost = didRun(outcome.outcome) ? costOfCall(state, tool) : 0;
  return { type, call, tool, arguments: given, ...outcome, cost };
}

/** Runs calls side by side, and logs their results in order. */
export async function runTools(run: Run, step: number, calls: RunnableCall[], signal: AbortSignal): Promise<void> {
  const { ms, toolMs } = run.monitor.allowance();
  const controls = { signal, timeoutMs: Math.min(ms, toolMs) };
  const startedAt = run.state.at;
  const results = await Promise.all(calls.map((call) => runTool(run, step, call, controls)));
  for (const result of results) record(run, result, Math.max(run.state.at, startedAt + result.ms));
}

/** Logs that the real calls which were cut off have an unknown outcome, and starts nothing else. */
export function settleInterruptedCalls(run: Run): void {
  for (const event of interruptedCalls(run.state)) record(run, event);
}
