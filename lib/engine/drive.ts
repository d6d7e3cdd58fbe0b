import type { EventOf } from '../core/events';
import type { Nanos } from '../core/money';
import type { CallControls } from '../core/ports';
import { advance, recordEnd } from './advance';
import { nextUserTurn } from './conversation';
import { CANCELLED } from './decide';
import { instantResult, type RunnableCall } from './decide-calls';
import { callModel, reserve, type TurnTerms } from './model-turn';
import { type Run, record, recordInterruptedCalls } from './run';
import { runTools } from './run-tools';
import { type Ending, findCall, takesReply } from './state';
import { type SupportControls, SupportFailed } from './support';
import { answer, openWaits, type Respond, type Wait } from './waits';

/** Awaited before each thing that can cost money, for runs that share a budget. A rejection ends the drive. */
export interface Admission {
  /** May give a lower cap on the reply. */
  turn(wanted: EventOf<'turn-wanted'>): Promise<number | undefined>;
  tools(calls: readonly RunnableCall[]): Promise<void>;
  support(most: Nanos): Promise<void>;
}

export interface DriveControls extends Partial<Pick<CallControls, 'signal' | 'onDelta'>> {
  /** Asked before each model turn. It may take its time to say no, which is how the page paces a run. */
  shouldPause?(): boolean | Promise<boolean>;
  respond?: Respond;
  admission?: Admission;
}

export type Halt = 'ended' | 'waiting' | 'paused';

const NEVER = new AbortController().signal;

/** The scenario's user answers `ask_user`. False when it has nothing more to say. */
async function answerAsUser(run: Run, wait: Wait | undefined, controls: SupportControls): Promise<boolean> {
  const call = wait?.kind === 'question' && findCall(run.state, wait.call);
  const turn = call && (await nextUserTurn(run, wait.question, controls));
  if (turn) record(run, { ...instantResult(call, 'ok', turn.text), ...turn });
  return !!turn;
}

/** Ends the run, unless the scenario's user replies to its answer. */
async function replyOrEnd(run: Run, ending: Ending, controls: SupportControls): Promise<void> {
  const { phase } = run.state;
  const isPlainText = takesReply(ending) && (phase.is !== 'acting' || phase.calls.length === 0);
  const turn = isPlainText && (await nextUserTurn(run, ending.answer ?? '', controls));
  if (turn) return record(run, { type: 'user-spoke', toModel: true, ...turn });
  await run.setup.check?.(run, ending, controls);
  recordEnd(run, 'run-ended', ending);
}

/**
 * The loop: it meets each need of `advance` through the run's ports. It returns when the run ends, is paused, or waits
 * for something that `respond` does not answer, and can then be called again.
 */
export async function drive(run: Run, controls: DriveControls = {}): Promise<Halt> {
  try {
    return await meetNeeds(run, controls);
  } catch (error) {
    if (!(error instanceof SupportFailed)) throw error;
    recordEnd(run, 'run-ended', controls.signal?.aborted ? CANCELLED : { status: 'failed', reason: error.message });
    return 'ended';
  }
}

async function meetNeeds(run: Run, controls: DriveControls): Promise<Halt> {
  const { signal = NEVER, onDelta, shouldPause, respond, admission } = controls;
  const support = { signal, admission };
  const { state, ports, monitor } = run;
  let turn: TurnTerms | undefined;
  recordInterruptedCalls(run);
  for (;;) {
    const need = advance(run, { signal, resumable: ports.model.live, turn, haltsAtEnd: true });
    turn = undefined;
    switch (need.do) {
      case 'nothing':
        return 'ended';
      case 'end':
        await replyOrEnd(run, need.ending, support);
        break;
      case 'wait': {
        const [wait] = openWaits(state);
        if (await answerAsUser(run, wait, support)) break;
        const given = wait && (await respond?.(wait));
        if (given) answer(run, given);
        if (given || signal.aborted) break;
        // With no answer from `respond`, this is as far as the run gets, so its checks are made now.
        if (respond && wait?.kind === 'question') {
          await run.setup.check?.(run, { status: 'needs-input', answer: wait.question }, support);
        }
        return 'waiting';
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
        await runTools(run, need.step, need.calls, support);
        break;
    }
  }
}
