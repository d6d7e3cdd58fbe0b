import { toNanos } from '../core/money';
import type { CallControls } from '../core/ports';
import { type Command, decide } from './decide';
import { failInterruptedCall, reserve, send, wantTurn } from './model-turn';
import { reportFromLog } from './report';
import { type Run, record } from './run';
import { type Ending, toolNamed } from './state';

export interface DriveControls extends Pick<CallControls, 'signal' | 'onDelta'> {
  /** Asked before each model turn. Pausing, stepping and yielding to other work are all made of this. */
  shouldPause?(): boolean;
}

export type Halt = 'ended' | 'waiting' | 'paused';

/** The one loop. It runs until the run ends, waits for a person or is paused, and can then be called again. */
export async function drive(run: Run, controls: DriveControls): Promise<Halt> {
  const { signal, shouldPause } = controls;
  const { modelReport } = run.setup;
  failInterruptedCall(run);
  for (;;) {
    const command = decide(run.state, { cancelled: signal.aborted, modelReport });
    switch (command.do) {
      case 'nothing':
        return 'ended';
      case 'wait':
        return 'waiting';
      case 'emit':
        for (const event of command.events) record(run, event);
        break;
      case 'want-turn': {
        if (shouldPause?.()) return 'paused';
        const waitMs = command.afterMs && Math.min(command.afterMs, run.monitor.allowance().ms);
        if (waitMs > 0) await run.ports.wait(waitMs, signal);
        if (!signal.aborted) wantTurn(run, command.purpose, waitMs);
        break;
      }
      case 'reserve':
        reserve(run, command.phase.wanted);
        break;
      case 'send':
        await send(run, command.phase, controls);
        break;
      case 'run-tools':
        await runTools(run, command, signal);
        break;
      case 'end':
        end(run, command.type, command.ending);
        break;
    }
  }
}

async function runTools(
  run: Run,
  { step, calls }: Extract<Command, { do: 'run-tools' }>,
  signal: AbortSignal,
): Promise<void> {
  const { state, monitor, ports } = run;
  const { ms, toolMs } = monitor.allowance();
  const controls = { signal, timeoutMs: Math.min(ms, toolMs) };
  const startedAt = state.at;
  const results = await Promise.all(
    calls.map(async ({ call, tool, arguments: given }) => {
      const outcome = await ports.tools.run({ step, call, tool, arguments: given }, controls);
      return { call, tool, arguments: given, ...outcome, cost: toNanos(toolNamed(state, tool)?.costUsd ?? 0) };
    }),
  );
  for (const result of results) {
    record(run, { type: 'call-finished', ...result }, Math.max(state.at, startedAt + result.ms));
  }
}

function end(run: Run, type: 'run-ended' | 'agent-ended', { status, answer, stoppedBy, reason }: Ending): void {
  const ownPart = () => run.log.slice(type === 'run-ended' ? 0 : run.state.agent.logStart);
  record(run, {
    type,
    status,
    answer: answer ?? reportFromLog(ownPart(), reason),
    ...(stoppedBy && { stoppedBy }),
    ...(reason && { reason }),
  });
}
