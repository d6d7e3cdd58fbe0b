import type { CallOutcome, EventBody, Purpose } from '../core/events';
import { formatCount } from '../core/format';
import type { JsonObject } from '../core/json';
import { LIMITS } from '../core/limits';
import { NOT_RUN } from '../core/messages';
import { ASK_USER, GIVE_UP } from '../core/tool';
import { retryDelay } from './retry';
import { type Ending, openCalls, type PendingCall, type Phase, type RunState, toolNamed } from './state';

export type RunnableCall = PendingCall & { arguments: JsonObject };

export type Command =
  | { do: 'nothing' }
  | { do: 'wait' }
  | { do: 'emit'; events: EventBody[] }
  | { do: 'want-turn'; purpose: Purpose; afterMs: number }
  | { do: 'reserve'; phase: Extract<Phase, { is: 'cleared' }> }
  | { do: 'send'; phase: Extract<Phase, { is: 'calling' }> }
  | { do: 'run-tools'; calls: RunnableCall[] }
  | { do: 'end'; ending: Ending };

export interface Intent {
  cancelled: boolean;
  /** A stopped run's closing report should come from the model. */
  modelReport: boolean;
}

const CANCELLED: Ending = { status: 'cancelled', reason: 'The run was stopped by hand.' };
const TOO_LONG: Ending = { status: 'stopped', reason: `No run may pass ${formatCount(LIMITS.steps)} steps.` };

/** The next thing to do. Pure: all that it knows is the state. */
export function decide(state: RunState, intent: Intent): Command {
  const { phase } = state;
  if (state.ended) return { do: 'nothing' };
  const ending = state.ending ?? (intent.cancelled ? CANCELLED : undefined);
  // A call that was logged as sent is seen through, so that its cost is never lost.
  if (phase.is === 'calling') return { do: 'send', phase };
  if (ending) return wrapUp(state, ending, intent);
  if (state.checkpoint) return { do: 'wait' };
  if (phase.is === 'cleared') return { do: 'reserve', phase };
  if (phase.is === 'acting') return act(state);

  if (state.steps >= LIMITS.steps) return { do: 'end', ending: TOO_LONG };
  const afterMs = retryDelay(state.failures, state.steps);
  if (afterMs !== undefined) return { do: 'want-turn', purpose: 'step', afterMs };
  return { do: 'end', ending: { status: 'failed', reason: state.failures.at(-1)?.message } };
}

function wrapUp(state: RunState, ending: Ending, { cancelled, modelReport }: Intent): Command {
  const open = openCalls(state);
  if (open.length > 0) {
    return { do: 'emit', events: open.map((call) => settle(call, 'skipped', `${NOT_RUN} the run ended first.`)) };
  }
  if (ending.status === 'stopped' && modelReport && !cancelled) {
    if (!state.reportTried) return { do: 'want-turn', purpose: 'report', afterMs: 0 };
    // A guard that would ask before the report is taken to refuse it: the log can give one for nothing.
    const { phase } = state;
    const questioned = phase.is === 'cleared' && phase.wanted.fired?.some(({ action }) => action === 'ask');
    if (phase.is === 'cleared' && !questioned) return { do: 'reserve', phase };
  }
  return { do: 'end', ending };
}

/** Every call is checked, and every question answered, before any call of the turn runs. */
function act(state: RunState): Command {
  const open = openCalls(state);
  const unchecked = open.find(({ gate }) => gate.is === 'unchecked');
  if (unchecked) {
    const { call, tool, arguments: given } = unchecked;
    return emit({ type: 'call-proposed', call, tool, arguments: given });
  }
  if (open.some(({ gate }) => gate.is === 'asking')) return { do: 'wait' };

  const [next] = open;
  if (!next) return emit({ type: 'turn-ended' });
  if (next.gate.is === 'shut') return emit(settle(next, next.gate.outcome, `${NOT_RUN} ${next.gate.reason}`));
  if (!next.arguments) return emit(settle(next, 'blocked', `${NOT_RUN} the arguments are not a valid JSON object.`));
  if (isBuiltIn(state, next)) {
    if (next.tool === ASK_USER.name) return { do: 'wait' };
    return emit(settle(next, 'ok', toolNamed(state, next.tool)?.acknowledgement ?? 'Given up.'));
  }

  // Reads that stand together run together. A write runs alone, so the order that the model chose holds.
  const isRead = (call: PendingCall) =>
    call.gate.is === 'open' &&
    call.arguments &&
    !isBuiltIn(state, call) &&
    toolNamed(state, call.tool)?.sideEffect === 'read-only';
  const firstOther = open.findIndex((call) => !isRead(call));
  const batch = firstOther === -1 ? open : open.slice(0, Math.max(firstOther, 1));
  return { do: 'run-tools', calls: batch as RunnableCall[] };
}

function isBuiltIn(state: RunState, { tool }: PendingCall): boolean {
  const known = toolNamed(state, tool);
  return !!known && (tool === ASK_USER.name || tool === GIVE_UP.name || known.acknowledgement !== undefined);
}

function emit(event: EventBody): Command {
  return { do: 'emit', events: [event] };
}

/** The result of a call that no tool has to run. */
export function settle({ call, tool, arguments: given }: PendingCall, outcome: CallOutcome, text: string): EventBody {
  return { type: 'call-finished', call, tool, arguments: given, outcome, text, ms: 0, cost: 0 };
}
