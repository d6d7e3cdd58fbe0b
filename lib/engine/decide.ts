import type { EventOf, Purpose } from '../core/events';
import { formatCount } from '../core/format';
import { LIMITS } from '../core/limits';
import { summarise } from './compaction';
import { type CallCommand, decideCalls, emit, resultAtEnd } from './decide-calls';
import { nextStage } from './delegation';
import { interruptedCalls } from './real-calls';
import { failureBehindStop, retryDelay } from './retry';
import {
  type Calling,
  type Ending,
  findAgent,
  openCalls,
  type PendingCall,
  pendingEnding,
  type RunState,
} from './state';

export type Command =
  | CallCommand
  | { do: 'nothing' }
  | { do: 'start-turn'; purpose: Purpose; afterMs: number }
  | { do: 'reserve'; wanted: EventOf<'turn-wanted'> }
  | { do: 'call-model'; calling: Calling }
  | { do: 'end'; type: 'run-ended' | 'agent-ended'; ending: Ending };

export interface Intent {
  cancelled?: boolean;
  /** A stopped run's closing report should come from the model. */
  modelReport?: boolean;
  /** The run has cost real money, so Stop or a failing model ends it in a way that can be resumed. */
  resumable?: boolean;
  /** Go only as far as this call's result, for a caller that takes a reply's calls in its own order. */
  call?: PendingCall;
}

export const CANCELLED: Ending = { status: 'cancelled', reason: 'The run was stopped by hand.' };
const TOO_LONG: Ending = { status: 'stopped', reason: `No run may pass ${formatCount(LIMITS.steps)} steps.` };

/** The next thing to do. Pure: all that it knows is the state. */
export function decide(state: RunState, intent: Intent = {}): Command {
  const { phase, agent } = state;
  if (intent.call) return decideOneCall(state, intent.call);
  if (state.ended) return { do: 'nothing' };
  // Finish a model call that is logged as sent, even after Stop, so that its cost is recorded.
  if (phase.is === 'calling') return { do: 'call-model', calling: phase };
  // `drive` awaits each real call that it starts, so one that is still open here was cut off by a crash or a reload.
  const interrupted = interruptedCalls(state);
  if (interrupted.length > 0) return { do: 'emit', events: interrupted };
  let ending = pendingEnding(agent);
  // An answer that a guard asks about is not an ending until the person agrees.
  if (state.guardQuestion && ending?.status === 'answered') ending = undefined;
  if (intent.cancelled && (!ending || !findAgent(agent).ending)) ending = CANCELLED;
  if (ending) return wrapUp(state, ending, intent);
  if (state.guardQuestion) return { do: 'wait' };
  if (phase.is === 'allowed') return { do: 'reserve', wanted: phase.wanted };
  if (phase.is === 'acting') return decideCalls(state, phase.step, openCalls(state));

  if (state.steps >= LIMITS.steps) return end(state, TOO_LONG);
  const stage = nextStage(state);
  if (stage) return emit(stage);
  if (agent.compaction) {
    const { askModel, keep, written } = agent.compaction;
    if (askModel) return { do: 'start-turn', purpose: 'summary', afterMs: 0 };
    return emit({ type: 'history-compacted', summary: summarise(agent, keep, written) });
  }
  const afterMs = retryDelay(state.failures, state.steps);
  if (afterMs !== undefined) return { do: 'start-turn', purpose: 'step', afterMs };
  return interrupt({ status: 'failed', reason: state.failures.at(-1)?.message });
}

/** It never ends the turn or the run, since the caller may still be running other calls. */
function decideOneCall(state: RunState, call: PendingCall): Command {
  const { phase } = state;
  if (phase.is !== 'acting' || call.gate.is === 'finished') return { do: 'nothing' };
  if (pendingEnding(state.agent)) return emit(resultAtEnd(call));
  if (state.guardQuestion) return { do: 'wait' };
  const unchecked = phase.calls.find(({ gate }) => gate.is === 'unchecked');
  return decideCalls(state, phase.step, [unchecked ?? call]);
}

function wrapUp(state: RunState, ending: Ending, { cancelled, modelReport, resumable }: Intent): Command {
  const { phase, agent } = state;
  const events = openCalls(state).map(resultAtEnd);
  if (events.length > 0) return { do: 'emit', events };
  if (resumable && ending.status === 'cancelled') return interrupt(ending);
  const failure = resumable && failureBehindStop(state);
  if (failure) return interrupt({ ...ending, reason: `${ending.reason} ${failure.message}` });
  if (ending.byHeld) return interrupt(ending);
  if (ending.status === 'stopped' && modelReport && !cancelled && !agent.caller) {
    if (!state.reportTried) return { do: 'start-turn', purpose: 'report', afterMs: 0 };
    if (phase.is === 'allowed') return { do: 'reserve', wanted: phase.wanted };
  }
  return end(state, ending);
}

/** Ends the run with its sub-agents left where they stand, so that it can be resumed inside them. */
function interrupt(ending: Ending): Command {
  return { do: 'end', type: 'run-ended', ending };
}

function end({ agent }: RunState, ending: Ending): Command {
  return { do: 'end', type: agent.caller ? 'agent-ended' : 'run-ended', ending };
}
