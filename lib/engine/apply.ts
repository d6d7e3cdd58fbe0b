import type { EventOf, RunEvent } from '../core/events';
import { type Firing, strongest } from '../core/firing';
import { asText, isDeeperThan, isJsonObject, type JsonObject, parseJson } from '../core/json';
import { post } from '../core/ledger';
import { LIMITS } from '../core/limits';
import { GIVE_UP } from '../core/tool';
import { type Gate, type PendingCall, type RunState, toolNamed } from './state';

const NUDGE = '[Guardrail]';
const CUT_OFF = 'your reply was cut off at the output limit. Be brief and try again.';

/** Folds one event into the state. */
export function apply(state: RunState, event: RunEvent): void {
  state.at = event.at;
  post(state.ledger, event);
  if (event.fired) heed(state, event, event.fired);

  switch (event.type) {
    case 'run-started': {
      const { system, task, tools, price } = event;
      Object.assign(state, { system, task, tools, price, messages: [{ role: 'user', text: task }] });
      break;
    }
    case 'turn-wanted': {
      const refused = event.fired?.some(({ action }) => action === 'stop');
      state.reportTried ||= event.purpose === 'report';
      state.phase = refused ? { is: 'between-turns' } : { is: 'cleared', wanted: event };
      break;
    }
    case 'model-called':
      if (state.phase.is === 'cleared') state.phase = { is: 'calling', wanted: state.phase.wanted, called: event };
      break;
    case 'model-replied':
      takeReply(state, event);
      break;
    case 'model-failed':
      state.phase = { is: 'between-turns' };
      if (event.purpose === 'step') state.failures.push(event.failure);
      break;
    case 'call-proposed':
      withCall(state, event.call, () => ({ gate: gateAfter(event.fired ?? []) ?? { is: 'open' } }));
      break;
    case 'call-edited':
      withCall(state, event.call, (call) => ({
        arguments: event.arguments,
        gate: gateAfter(event.fired ?? []) ?? call.gate,
      }));
      state.notices.push(
        `[Note] The user changed the arguments of ${event.tool} to ${JSON.stringify(event.arguments)}.`,
      );
      break;
    case 'approval-answered':
      takeApproval(state, event);
      break;
    case 'call-finished':
      takeResult(state, event);
      break;
    case 'turn-ended':
      endTurn(state);
      break;
    case 'run-ended':
      state.ended = event;
      break;
    case 'run-resumed':
      Object.assign(state, { ended: undefined, ending: undefined, failures: [] });
      break;
  }
}

/** What firings do to the run as a whole. What they do to one call is its gate's business. */
function heed(state: RunState, event: RunEvent, fired: Firing[]): void {
  for (const { action, advice, message } of fired) {
    if (action === 'nudge') state.notices.push(`${NUDGE} ${advice ?? message}`);
  }
  const crash = fired.find(({ crashed }) => crashed);
  const winner = strongest(fired);
  if (crash) state.ending = { status: 'failed', reason: crash.message };
  else if (winner?.action === 'stop') stopFor(state, winner);
  else if (winner?.action === 'ask' && event.type !== 'call-proposed' && event.type !== 'call-edited') {
    state.checkpoint = winner;
  }
}

function stopFor(state: RunState, { guard, message }: Firing): void {
  state.ending ??= { status: 'stopped', stoppedBy: guard, reason: message };
}

function gateAfter(fired: Firing[]): Gate | undefined {
  const winner = strongest(fired);
  if (winner?.action === 'block') return { is: 'shut', outcome: 'blocked', reason: winner.advice ?? winner.message };
  if (winner?.action === 'ask') return { is: 'asking', reasons: fired.filter(({ action }) => action === 'ask') };
  return undefined;
}

function withCall(state: RunState, number: number, change: (call: PendingCall) => Partial<PendingCall>): void {
  if (state.phase.is !== 'acting') return;
  const { calls } = state.phase;
  const call = calls[number - (calls[0]?.call ?? 0)];
  if (call) Object.assign(call, change(call));
}

function readArguments(input: string): JsonObject | null {
  // Several APIs send nothing at all for a tool without arguments.
  const value = input.trim() === '' ? {} : parseJson(input);
  return isJsonObject(value) && !isDeeperThan(value, LIMITS.depth) ? value : null;
}

function takeReply(state: RunState, { purpose, message, cutOff, charge, fired }: EventOf<'model-replied'>): void {
  const hasText = message.text.trim() !== '';
  if (purpose === 'report') {
    state.phase = { is: 'between-turns' };
    if (state.ending && hasText && !cutOff) state.ending.answer = message.text;
    return;
  }
  if (charge.basis !== 'reserved') state.lastBill = { usage: charge.usage, messages: state.messages.length };
  state.messages.push(message);
  state.steps += 1;
  state.failures = [];

  // Even the calls that look whole may be the first half of a plan.
  const gate: Gate = cutOff ? { is: 'shut', outcome: 'skipped', reason: CUT_OFF } : { is: 'unchecked' };
  const calls = message.calls.map(({ id, name, input }) => {
    return { id, call: ++state.calls, tool: name, arguments: readArguments(input), gate };
  });
  state.phase = { is: 'acting', calls };

  if (calls.length > 0 || fired?.some(({ action }) => action === 'nudge')) return;
  if (cutOff) state.notices.push(`[Note] Not accepted: ${CUT_OFF}`);
  else if (!hasText) state.notices.push('[Note] Your reply was empty. Call a tool or give your answer.');
  else state.ending ??= { status: 'answered', answer: message.text };
}

function takeApproval(state: RunState, { call, approved, reason }: EventOf<'approval-answered'>): void {
  if (call === undefined) {
    if (!approved && state.checkpoint) stopFor(state, state.checkpoint);
    if (!approved && state.phase.is === 'cleared') state.phase = { is: 'between-turns' };
    state.checkpoint = undefined;
    return;
  }
  const denial = `the user denied this call.${reason ? ` Reason: ${reason}` : ''}`;
  withCall(state, call, ({ gate }) => {
    if (gate.is !== 'asking') return {};
    return { gate: approved ? { is: 'open' } : { is: 'shut', outcome: 'denied', reason: denial } };
  });
}

function takeResult(state: RunState, event: EventOf<'call-finished'>): void {
  const isError = event.outcome !== 'ok';
  withCall(state, event.call, ({ id }) => ({
    gate: { is: 'finished', result: { role: 'tool', callId: id, name: event.tool, text: event.text, isError } },
  }));
  if (!isError && event.tool === GIVE_UP.name && toolNamed(state, GIVE_UP.name)) {
    state.ending ??= { status: 'gave-up', answer: asText(event.arguments?.reason ?? 'No reason was given.') };
  }
}

function endTurn(state: RunState): void {
  if (state.phase.is === 'acting') {
    for (const { gate } of state.phase.calls) if (gate.is === 'finished') state.messages.push(gate.result);
  }
  if (state.notices.length > 0) state.messages.push({ role: 'user', text: [...new Set(state.notices)].join('\n') });
  state.notices = [];
  state.phase = { is: 'between-turns' };
}
