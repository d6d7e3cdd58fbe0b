import type { Purpose } from '../core/events';
import { formatCount } from '../core/format';
import { LIMITS } from '../core/limits';
import { NOT_RUN } from '../core/messages';
import { type Act, act, emit, handBack, settle } from './act';
import { nextStage } from './delegation';
import { interruptedCalls } from './real-calls';
import { failureBehindStop, retryDelay } from './retry';
import { agentNumbered, type Ending, endingOf, openCalls, type Phase, type RunState } from './state';
import { summarise } from './summary';

type Command =
  | Act
  | { do: 'nothing' }
  | { do: 'want-turn'; purpose: Purpose; afterMs: number }
  | { do: 'reserve'; phase: Extract<Phase, { is: 'cleared' }> }
  | { do: 'send'; phase: Extract<Phase, { is: 'calling' }> }
  | { do: 'end'; type: 'run-ended' | 'agent-ended'; ending: Ending };

interface Intent {
  cancelled: boolean;
  /** A stopped run's closing report should come from the model. */
  modelReport: boolean;
  /** The model is real, so its work cannot be made again for nothing. */
  live?: boolean;
}

const CANCELLED: Ending = { status: 'cancelled', reason: 'The run was stopped by hand.' };
const TOO_LONG: Ending = { status: 'stopped', reason: `No run may pass ${formatCount(LIMITS.steps)} steps.` };

/** The next thing to do. Pure: all that it knows is the state. */
export function decide(state: RunState, intent: Intent): Command {
  const { phase, agent } = state;
  if (state.ended) return { do: 'nothing' };
  // A call that was logged as sent is seen through, so that its cost is never lost.
  if (phase.is === 'calling') return { do: 'send', phase };
  // The drive that starts a real call sees it to its result, so one that is found started was cut off.
  const interrupted = interruptedCalls(state);
  if (interrupted.length > 0) return { do: 'emit', events: interrupted };
  let ending = endingOf(agent);
  // An answer that a guard asks about is not an ending until the person agrees.
  if (state.checkpoint && ending?.status === 'answered') ending = undefined;
  if (intent.cancelled && (!ending || !agentNumbered(agent).ending)) ending = CANCELLED;
  if (ending) return wrapUp(state, ending, intent);
  if (state.checkpoint) return { do: 'wait' };
  if (phase.is === 'cleared') return { do: 'reserve', phase };
  if (phase.is === 'acting') return act(state, phase.step);

  if (state.steps >= LIMITS.steps) return end(state, TOO_LONG);
  const stage = nextStage(state);
  if (stage) return emit(stage);
  if (agent.compaction) {
    const { askModel, keep, written } = agent.compaction;
    if (askModel) return { do: 'want-turn', purpose: 'summary', afterMs: 0 };
    return emit({ type: 'history-compacted', summary: summarise(agent, keep, written) });
  }
  const afterMs = retryDelay(state.failures, state.steps);
  if (afterMs !== undefined) return { do: 'want-turn', purpose: 'step', afterMs };
  return interrupt({ status: 'failed', reason: state.failures.at(-1)?.message });
}

function wrapUp(state: RunState, ending: Ending, { cancelled, modelReport, live }: Intent): Command {
  const { phase, agent } = state;
  const events = openCalls(state).map((call) =>
    call.gate.is === 'handed-back'
      ? handBack(call, call.gate.end)
      : settle(call, 'skipped', `${NOT_RUN} the run ended first.`),
  );
  if (events.length > 0) return { do: 'emit', events };
  if (live && ending.status === 'cancelled') return interrupt(ending);
  const failure = live && failureBehindStop(state);
  if (failure) return interrupt({ ...ending, reason: `${ending.reason} ${failure.message}` });
  if (ending.byHeld) return interrupt(ending);
  if (ending.status === 'stopped' && modelReport && !cancelled && !agent.caller) {
    if (!state.reportTried) return { do: 'want-turn', purpose: 'report', afterMs: 0 };
    if (phase.is === 'cleared') return { do: 'reserve', phase };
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
