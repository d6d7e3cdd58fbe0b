import type { EventOf } from '../core/events';
import type { CallControls } from '../core/ports';
import { advance } from './advance';
import type { RunnableCall } from './decide-calls';
import { callModel, reserve, type TurnTerms } from './model-turn';
import { type Run, recordInterruptedCalls } from './run';
import { runTools } from './run-tools';
import { answer, openWaits, type Respond } from './waits';

/** Awaited before each thing that can cost money, for runs that share a budget. A rejection ends the drive. */
export interface Admission {
  /** May give a lower cap on the reply. */
  turn(wanted: EventOf<'turn-wanted'>): Promise<number | undefined>;
  tools(calls: readonly RunnableCall[]): Promise<void>;
}

export interface DriveControls extends Partial<Pick<CallControls, 'signal' | 'onDelta'>> {
  /** Asked before each model turn. It may take its time to say no, which is how the page paces a run. */
  shouldPause?(): boolean | Promise<boolean>;
  respond?: Respond;
  admission?: Admission;
}

export type Halt = 'ended' | 'waiting' | 'paused';

const NEVER = new AbortController().signal;

/**
 * The loop: it meets each need of `advance` through the run's ports. It returns when the run ends, is paused, or waits
 * for something that `respond` does not answer, and can then be called again.
 */
export async function drive(run: Run, controls: DriveControls = {}): Promise<Halt> {
  const { signal = NEVER, onDelta, shouldPause, respond, admission } = controls;
  const { state, ports, monitor } = run;
  let turn: TurnTerms | undefined;
  recordInterruptedCalls(run);
  for (;;) {
    const need = advance(run, { signal, resumable: ports.model.live, turn });
    turn = undefined;
    switch (need.do) {
      case 'nothing':
        return 'ended';
      case 'wait': {
        const [wait] = openWaits(state);
        const given = wait && (await respond?.(wait));
        if (given) answer(run, given);
        else if (!signal.aborted) return 'waiting';
        break;
      }
      case 'start-turn': {
        await ports.yieldIfDue?.();
        if (shouldPause && (await shouldPause()) && !signal.aborted) return 'paused';
        const waitedMs = need.afterMs && Math.min(need.afterMs, monitor.allowance().ms);
        if (waitedMs > 0) await ports.wait(waitedMs, signal);
        turn = { waitedMs };
        break;
      }
      case 'reserve':
        reserve(run, need.wanted, admission && (await admission.turn(need.wanted)));
        break;
      case 'call-model':
        await callModel(run, need.calling, { signal, onDelta });
        break;
      case 'run-tools':
        if (admission) await admission.tools(need.calls);
        await runTools(run, need.step, need.calls, signal);
        break;
    }
  }
}
