import type { EventOf } from '../core/events';
import type { CallControls } from '../core/ports';
import type { RunnableCall } from './act';
import { decide } from './decide';
import { failInterruptedCall, reserve, send, wantTurn } from './model-turn';
import { reportFromLog } from './report';
import { type Run, record } from './run';
import { runTools } from './run-tools';
import type { Ending } from './state';

/** Awaited before each thing that can cost money, for runs that share a budget. A rejection ends the drive. */
export interface Admission {
  /** May give a lower cap on the reply. */
  turn(wanted: EventOf<'turn-wanted'>): Promise<number | undefined>;
  tools(calls: readonly RunnableCall[]): Promise<void>;
}

export interface DriveControls extends Pick<CallControls, 'signal' | 'onDelta'> {
  /** Asked before each model turn. Pausing, stepping and yielding to other work are all made of this. */
  shouldPause?(): boolean;
  admission?: Admission;
}

export type Halt = 'ended' | 'waiting' | 'paused';

/** The one loop. It runs until the run ends, waits for a person or is paused, and can then be called again. */
export async function drive(run: Run, controls: DriveControls): Promise<Halt> {
  const { signal, shouldPause, admission } = controls;
  const { modelReport } = run.setup;
  failInterruptedCall(run);
  for (;;) {
    const command = decide(run.state, { cancelled: signal.aborted, modelReport, live: run.ports.model.live });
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
        reserve(run, command.phase.wanted, admission && (await admission.turn(command.phase.wanted)));
        break;
      case 'send':
        await send(run, command.phase, controls);
        break;
      case 'run-tools':
        if (admission) await admission.tools(command.calls);
        await runTools(run, command.step, command.calls, signal);
        break;
      case 'end':
        end(run, command.type, command.ending);
        break;
    }
  }
}

export function end(run: Run, type: 'run-ended' | 'agent-ended', { status, answer, stoppedBy, reason }: Ending): void {
  const ownPart = () => run.log.slice(type === 'run-ended' ? 0 : run.state.agent.logStart);
  record(run, {
    type,
    status,
    answer: answer ?? reportFromLog(ownPart(), reason),
    ...(stoppedBy && { stoppedBy }),
    ...(reason && { reason }),
  });
  if (type === 'run-ended') run.ports.tools.close?.();
}
