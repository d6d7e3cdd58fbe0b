import type { CallOutcome, EventBody, EventOf } from '../core/events';
import { asText, type JsonObject } from '../core/json';
import { NOT_RUN } from '../core/messages';
import { DEEPEST_NESTING, HAND_OFF } from '../core/roles';
import { ASK_USER, GIVE_UP, type Tool } from '../core/tool';
import { createCallCheck } from '../guards/arguments/check';
import { type PendingCall, type RunState, toolNamed } from './state';

export type RunnableCall = PendingCall & { arguments: JsonObject };

/** The commands that carry a turn's calls to their results. */
export type CallCommand =
  { do: 'wait' } | { do: 'emit'; events: EventBody[] } | { do: 'run-tools'; step: number; calls: RunnableCall[] };

export function emit(event: EventBody): CallCommand {
  return { do: 'emit', events: [event] };
}

/** The result of a call that no tool has to run. */
export function instantResult(
  { call, tool, arguments: given }: PendingCall,
  outcome: CallOutcome,
  text: string,
): EventBody {
  return { type: 'call-finished', call, tool, arguments: given, outcome, text, ms: 0, cost: 0 };
}

const refuse = (call: PendingCall, reason: string) => emit(instantResult(call, 'blocked', `${NOT_RUN} ${reason}`));

/** What a sub-agent's caller is told. Its time and its cost are in its own events. */
function handBack(call: PendingCall, { status, answer }: EventOf<'agent-ended'>): EventBody {
  if (status === 'answered') return instantResult(call, 'ok', answer);
  return instantResult(
    call,
    'error',
    `${call.tool} ${status === 'gave-up' ? 'gave up' : 'did not finish'}.\n${answer}`,
  );
}

/** The result of a call that is still open when its agent ends. */
export function resultAtEnd(call: PendingCall): EventBody {
  if (call.gate.is === 'handed-back') return handBack(call, call.gate.end);
  return instantResult(call, 'skipped', `${NOT_RUN} the run ended first.`);
}

const isAgent = ({ cast }: RunState, tool: string) => cast.agents?.some(({ name }) => name === tool) ?? false;

const isBuiltIn = ({ name, acknowledgement }: Tool) =>
  name === ASK_USER.name || name === GIVE_UP.name || acknowledgement !== undefined;

/** The part of `decide` for a turn's `open` calls. All are checked, and every question answered, before any runs. */
export function decideCalls(state: RunState, step: number, open: PendingCall[]): CallCommand {
  // A sub-agent spends money and changes the world, so the calls after it are checked only once it is back.
  const handover = open.findIndex(({ tool, gate }) => gate.is !== 'shut' && isAgent(state, tool));
  const due = handover === -1 ? open : open.slice(0, handover + 1);
  const unchecked = due.find(({ gate }) => gate.is === 'unchecked');
  if (unchecked) {
    const { call, tool, arguments: given, checked } = unchecked;
    return emit({ type: 'call-proposed', call, tool, arguments: given, ...(checked && { checked }) });
  }
  if (due.some(({ gate }) => gate.is === 'asking')) return { do: 'wait' };

  const [next] = due;
  if (!next) return emit({ type: 'turn-ended' });
  if (next.gate.is === 'handed-back') return emit(handBack(next, next.gate.end));
  if (next.gate.is === 'shut') return emit(instantResult(next, next.gate.outcome, `${NOT_RUN} ${next.gate.reason}`));
  if (!next.arguments) return refuse(next, 'the arguments are not a valid JSON object.');
  const tool = toolNamed(state.agent, next.tool);
  if (!tool && toolNamed(state, next.tool)) return refuse(next, `${next.tool} is not one of your tools.`);
  if (tool && isBuiltIn(tool)) return answerBuiltIn(next, tool);
  if (isAgent(state, next.tool)) return delegate(state, next);

  // Consecutive reads run in parallel. A write runs alone, which keeps the order that the model chose.
  const firstOther = due.findIndex((call) => !isRead(state, call));
  const batch = firstOther === -1 ? due : due.slice(0, Math.max(firstOther, 1));
  return { do: 'run-tools', step, calls: batch as RunnableCall[] };
}

function isRead(state: RunState, call: PendingCall): boolean {
  const { tool: name, gate, arguments: given } = call;
  const tool = toolNamed(state.agent, name);
  return gate.is === 'open' && !!given && tool?.sideEffect === 'read-only' && !isBuiltIn(tool) && !isAgent(state, name);
}

function answerBuiltIn(call: PendingCall, tool: Tool): CallCommand {
  if (tool.name === ASK_USER.name) return { do: 'wait' };
  // A hand-off is held to its schema even when no guard checks calls.
  const found = tool.name === HAND_OFF && createCallCheck(new Map([[HAND_OFF, tool]]))(call);
  if (found) return refuse(call, `${found.problem} ${found.remedy}`);
  return emit(instantResult(call, 'ok', tool.acknowledgement ?? 'Given up.'));
}

function delegate({ agent }: RunState, call: PendingCall): CallCommand {
  const task = asText(call.arguments?.task ?? '');
  if (task.trim() === '') return refuse(call, `${call.tool} needs a task. Call it again with {"task": "…"}.`);
  if (agent.depth >= DEEPEST_NESTING) {
    return refuse(call, `sub-agents may be at most ${DEEPEST_NESTING} deep. Do this yourself, or say what is missing.`);
  }
  return emit({ type: 'agent-started', name: call.tool, task, call: call.call });
}
