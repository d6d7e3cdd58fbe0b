import type { ToolControls } from '../core/ports';
import type { RunnableCall } from './decide-calls';
import { type CallFinished, recordedFor, toolResult } from './real-calls';
import { type Run, record } from './run';
import { toolNamed } from './state';
import { askSupport, type SupportControls } from './support';

/** A real call is logged before it starts, so that nothing can start it a second time. */
async function runTool(run: Run, step: number, made: RunnableCall, controls: ToolControls): Promise<CallFinished> {
  const { state, ports, setup } = run;
  const { call, tool, arguments: given } = made;
  // The set-up says whether a tool is real. The log may have come from anyone.
  if (toolNamed(setup, tool)?.real) {
    const [recorded] = recordedFor(state, made);
    if (recorded)
      return { ...toolResult(state, made, { ...recorded, ms: 0 }), arguments: given, cost: 0, replayed: true };
    record(run, { type: 'call-started', call, tool, arguments: given });
  }
  return toolResult(state, made, await ports.tools.run({ step, call, tool, arguments: given }, controls));
}

/** The time that a tool call may take if it starts now. */
export function toolTimeoutMs({ monitor }: Run): number {
  const { ms, toolMs } = monitor.allowance();
  return Math.min(ms, toolMs);
}

/** Runs calls side by side, and logs their results in order. */
export async function runTools(run: Run, step: number, calls: RunnableCall[], support: SupportControls): Promise<void> {
  const controls: ToolControls = {
    signal: support.signal,
    timeoutMs: toolTimeoutMs(run),
    askSupport: (question) => askSupport(run, question, support),
  };
  const startedAt = run.state.at;
  const results = await Promise.allSettled(calls.map((call) => runTool(run, step, call, controls)));
  for (const result of results) {
    if (result.status === 'rejected') throw result.reason;
    record(run, result.value, Math.max(run.state.at, startedAt + result.value.ms));
  }
}
