import type { EventOf, RunEvent } from '../core/events';
import { strongest } from '../core/firing';
import { asText, isDeeperThan, isJsonObject, type JsonObject, parseJson, stringifyJson } from '../core/json';
import { addToLedger } from '../core/ledger';
import { LIMITS } from '../core/limits';
import { HAND_OFF, toolsOffered } from '../core/roles';
import { GIVE_UP } from '../core/tool';
import { applyAgentEnd, applyAgentStart, refuseHandoff } from './delegation';
import { applyFirings, gateAfter, stopFor } from './firings';
import { applyFork } from './fork';
import { append, compacted, cutText, type Origin } from './history';
import { bySignature, recordedFor } from './real-calls';
import { isStopResumable } from './retry';
import {
  countedInput,
  emptyState,
  findAgent,
  findCall,
  type Gate,
  newAgent,
  type PendingCall,
  type RunState,
  takesReply,
  toolNamed,
} from './state';

const MAIN_AGENT = 0;
const CUT_OFF = 'your reply was cut off at the output limit. Be brief and try again.';

/** Folds one event into the state. */
export function apply(state: RunState, event: RunEvent): void {
  state.at = event.at;
  state.events += 1;
  addToLedger(state.ledger, event);
  // An agent has to be there before a guard can act on it.
  if (event.type === 'run-started') applyRunStart(state, event);
  if (event.type === 'agent-started') applyAgentStart(state, event);
  if (event.fired) applyFirings(state, event, event.fired);
  const { agent } = state;

  switch (event.type) {
    case 'turn-wanted':
      applyProposedTurn(state, event);
      break;
    case 'model-called':
      if (state.phase.is === 'allowed') state.phase = { is: 'calling', wanted: state.phase.wanted, called: event };
      break;
    case 'model-replied':
      applyBill(state, event);
      applyReply(state, event);
      break;
    case 'model-failed':
      applyBill(state, event);
      applyFailure(state, event);
      break;
    case 'call-proposed':
      updateCall(state, event.call, () => ({ gate: gateAfter(event.fired) ?? { is: 'open' } }));
      break;
    case 'call-edited':
      updateCall(state, event.call, ({ gate }) => ({
        arguments: event.arguments,
        isEdited: true,
        gate: gateAfter(event.fired) ?? gate,
      }));
      agent.notices.push(
        `[Note] The user changed the arguments of ${event.tool} to ${stringifyJson(event.arguments)}.`,
      );
      break;
    case 'approval-answered':
      applyApproval(state, event);
      break;
    case 'call-started':
      updateCall(state, event.call, () => ({ gate: { is: 'started' } }));
      break;
    case 'call-finished':
      if (event.replayed) recordedFor(state, event).shift();
      countUserTurn(state, event);
      applyResult(state, event);
      break;
    case 'user-spoke':
      countUserTurn(state, event);
      if (event.toModel) applyUserMessage(state, event);
      break;
    case 'conversation-ended':
      state.user.ended = event.why;
      break;
    case 'support-called':
      Object.assign(state.support, { calling: event, failure: undefined });
      break;
    case 'support-replied':
      state.support.replies.set(event.key, event.text);
      state.support.calling = undefined;
      break;
    case 'support-failed':
      Object.assign(state.support, { calling: undefined, failure: event.failure });
      break;
    case 'turn-ended':
      endTurn(state, event.step);
      break;
    case 'history-compacted':
      Object.assign(agent, {
        history: compacted(agent.history, event.summary),
        compaction: undefined,
        lastBill: undefined,
      });
      break;
    case 'agent-ended':
      applyAgentEnd(state, event);
      break;
    case 'run-ended':
      state.ended = event;
      break;
    case 'run-forked':
      applyFork(state, event);
      break;
    case 'run-resumed':
      if (isStopResumable(state)) findAgent(agent, MAIN_AGENT).ending = undefined;
      Object.assign(state, { ended: undefined, failures: [] });
      state.support.failure = undefined;
      break;
  }
}

export function foldLog(events: readonly RunEvent[]): RunState {
  const state = emptyState();
  for (const event of events) apply(state, event);
  return state;
}

function applyRunStart(
  state: RunState,
  { system, task, tools, price, agents, stages, mainTools, madeBefore }: EventOf<'run-started'>,
): void {
  const agent = newAgent(system, task, toolsOffered(tools, { tools: mainTools }));
  Object.assign(state, { task, tools, price, cast: { agents, stages }, agent, madeBefore: bySignature(madeBefore) });
}

function updateCall(state: RunState, number: number, change: (call: PendingCall) => Partial<PendingCall>): void {
  const call = findCall(state, number);
  if (call) Object.assign(call, change(call));
}

function applyProposedTurn(state: RunState, event: EventOf<'turn-wanted'>): void {
  const { agent } = state;
  const { purpose, fired = [] } = event;
  state.reportTried ||= purpose === 'report';
  if (purpose === 'summary' && agent.compaction) agent.compaction.askModel = false;
  state.phase = { is: 'between-turns' };
  const action = strongest(fired)?.action;
  if (action === 'stop' || action === 'block') return;

  // A nudge or a compaction changes the request, so its tokens are counted and the guards are asked again.
  const isNudged = purpose === 'step' && agent.notices.length > 0 && state.rebuiltAfterStep !== state.steps;
  if (isNudged) {
    state.rebuiltAfterStep = state.steps;
    endTurn(state, agent.history.origins.at(-1)?.step ?? 0);
  }
  if (isNudged || (purpose === 'step' && agent.compaction)) state.guardQuestion = undefined;
  else state.phase = { is: 'allowed', wanted: event };
}

function applyBill(state: RunState, { purpose, charge }: EventOf<'model-replied' | 'model-failed'>): void {
  const { phase, agent } = state;
  if (phase.is !== 'calling' || charge?.basis !== 'billed' || charge.usage.input === 0) return;
  const ratio = charge.usage.input / Math.max(1, countedInput(state, phase.wanted));
  state.billedRatio = ratio;
  if (purpose === 'step') agent.lastBill = { usage: charge.usage, messages: agent.history.messages.length, ratio };
}

export function readArguments(input: string): JsonObject | null {
  // Several APIs send nothing at all for a tool without arguments.
  const value = input.trim() === '' ? {} : parseJson(input);
  return isJsonObject(value) && !isDeeperThan(value, LIMITS.depth) ? value : null;
}

function applyReply(state: RunState, { purpose, message, cutOff, fired }: EventOf<'model-replied'>): void {
  const { agent } = state;
  const hasText = message.text.trim() !== '';
  if (purpose !== 'step') {
    state.phase = { is: 'between-turns' };
    if (!hasText || cutOff) return;
    if (purpose === 'report' && agent.ending) agent.ending.answer = message.text;
    if (purpose === 'summary' && agent.compaction) agent.compaction.written = message.text;
    return;
  }
  const step = ++state.steps;
  append(agent.history, message, { step });
  state.failures = [];

  // No call of a cut-off reply runs: even one that looks whole may depend on a call that was lost.
  const gate: Gate = cutOff ? { is: 'shut', outcome: 'skipped', reason: CUT_OFF } : { is: 'unchecked' };
  const calls = message.calls.map(({ id, name, input, checked }) => {
    return { id, call: ++state.calls, tool: name, arguments: readArguments(input), checked, gate };
  });
  state.phase = { is: 'acting', step, calls };

  if (calls.length > 0 || fired?.some(({ action }) => action === 'nudge')) return;
  if (cutOff) agent.notices.push(`[Note] Not accepted: ${CUT_OFF}`);
  else if (agent.caller && toolNamed(agent, HAND_OFF) && !message.gaveUp) {
    agent.notices.push(`[Note] Not accepted: return your result by calling ${HAND_OFF}.`);
    refuseHandoff(agent);
  } else if (!hasText) agent.notices.push('[Note] Your reply was empty. Call a tool or give your answer.');
  else agent.ending ??= { status: message.gaveUp ? 'gave-up' : 'answered', answer: message.text };
}

function applyFailure(state: RunState, { purpose, failure, fired = [] }: EventOf<'model-failed'>): void {
  state.phase = { is: 'between-turns' };
  // A guard that cuts a call short and then only nudges or asks means the run to go on.
  const isExcused = failure.cause === 'timeout' && fired.some(({ action }) => action === 'nudge' || action === 'ask');
  // A failed summary is skipped, unless a guard stopped the run on that failure.
  const isCounted = purpose === 'step' || (purpose === 'summary' && strongest(fired)?.action === 'stop');
  if (isCounted && !isExcused) state.failures.push(failure);
}

function applyApproval(state: RunState, { call, approved, reason }: EventOf<'approval-answered'>): void {
  if (call === undefined) {
    if (!approved && state.guardQuestion) stopFor(state, state.guardQuestion);
    if (!approved && state.phase.is === 'allowed') state.phase = { is: 'between-turns' };
    state.guardQuestion = undefined;
    return;
  }
  const denial = `the user denied this call.${reason ? ` Reason: ${reason}` : ''}`;
  updateCall(state, call, ({ gate }) => {
    if (gate.is !== 'asking') return {};
    return { gate: approved ? { is: 'open' } : { is: 'shut', outcome: 'denied', reason: denial } };
  });
}

function applyResult(state: RunState, event: EventOf<'call-finished'>): void {
  const { agent } = state;
  const { tool, outcome, arguments: given } = event;
  const isError = outcome !== 'ok';
  const truncation = event.fired?.map(({ rewrite }) => rewrite).find((rewrite) => rewrite?.kind === 'cut');
  const text = truncation ? cutText(event.text, truncation) : event.text;
  const cut = truncation ? event.text.length - truncation.head - truncation.tail : 0;
  updateCall(state, event.call, ({ id }) => ({
    gate: { is: 'finished', result: { role: 'tool', callId: id, name: tool, text, isError }, cut },
  }));
  if (tool === GIVE_UP.name && !isError && toolNamed(agent, tool)) {
    agent.ending ??= { status: 'gave-up', answer: asText(given?.reason ?? 'No reason was given.') };
  }
  if (tool === HAND_OFF && outcome !== 'skipped' && agent.caller && toolNamed(agent, tool)) {
    if (isError) refuseHandoff(agent);
    else agent.ending ??= { status: 'answered', answer: stringifyJson(given) };
  }
}

function countUserTurn({ user }: RunState, { by, last }: EventOf<'user-spoke' | 'call-finished'>): void {
  if (by && by !== 'person') user[by] += 1;
  if (last) user.isDone = true;
}

/** A message from the user after the final answer opens the run again. Any other ending stands. */
function applyUserMessage(state: RunState, { text, step }: EventOf<'user-spoke'>): void {
  const { agent } = state;
  // The last stage gave the answer, so the main agent, which takes the reply, has yet to see it.
  const answer = state.cast.stages && agent.history.messages.length === 1 && agent.ending?.answer;
  if (answer) append(agent.history, { role: 'assistant', text: answer, reasoning: '', calls: [] }, { step });
  if (takesReply(state.ended)) state.ended = undefined;
  if (takesReply(agent.ending)) agent.ending = undefined;
  if (state.phase.is === 'acting') endTurn(state, state.phase.step);
  append(agent.history, { role: 'user', text }, { step, fromUser: true });
}

function endTurn(state: RunState, step: number): void {
  const { agent, phase } = state;
  for (const { gate, isEdited, arguments: given } of phase.is === 'acting' ? phase.calls : []) {
    if (gate.is !== 'finished') continue;
    const origin: Origin = { step };
    if (gate.cut) origin.cut = gate.cut;
    if (isEdited) origin.edited = stringifyJson(given);
    append(agent.history, gate.result, origin);
  }
  if (agent.notices.length > 0) {
    append(agent.history, { role: 'user', text: [...new Set(agent.notices)].join('\n') }, { step });
    agent.notices = [];
  }
  state.phase = { is: 'between-turns' };
}
