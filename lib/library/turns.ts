import { errorMessage, InputError } from '../core/errors';
import type { Charge, ModelFailure } from '../core/events';
import { stringifyJson } from '../core/json';
import type { Usage } from '../core/money';
import { advance } from '../engine/advance';
import { recordOutcome, reserve } from '../engine/model-turn';
import type { Run } from '../engine/run';
import { type Calling, pendingEnding } from '../engine/state';
import { addUserMessage } from '../engine/waits';
import { openQuestion, refuseUnanswered } from './ask';
import { toText } from './calls';
import { type Clock, isTimeout, timeoutField } from './clock';
import { outsideResult } from './history';
import { holdFor, type ReplyLimit } from './reply-limit';
import type { Monitor, TurnVerdict } from './types';

const PAID_FOR: Charge = { usage: { input: 0, output: 0 }, cost: 0, basis: 'billed' };

/** A provider's own usage object would make every sum NaN, and the budget would never be reached. */
function checkUsage(usage: Usage | undefined): void {
  if (!usage) return;
  const { input, output, cacheRead = 0, cacheWrite = 0 } = usage;
  if ([input, output, cacheRead, cacheWrite].every((tokens) => Number.isFinite(tokens) && tokens >= 0)) return;
  throw new InputError(`usage must be { input, output } in tokens, or left out. It is ${stringifyJson(usage)}.`);
}

type Turns = Pick<Monitor, 'beforeTurn' | 'afterReply' | 'afterFailure'>;

/** The model calls of another program's loop. Each verdict is a need of the engine's `advance`, in the loop's words. */
export function watchTurns(
  run: Run,
  clock: Clock,
  closeCalls: () => void,
  limitFor: (cap?: number) => ReplyLimit,
): Turns {
  const { state, monitor } = run;
  /** Text that the loop has added. It joins the history just before the next turn, after the results. */
  const added: string[] = [];
  /** How many messages of the history the loop has too. */
  let shared = state.agent.history.messages.length;
  let limit = limitFor();

  function takeNudge(): { nudge?: string } {
    const { messages, origins } = state.agent.history;
    const nudges = messages
      .slice(shared)
      .filter(({ role }, index) => role === 'user' && !origins[shared + index]?.fromUser);
    shared = messages.length;
    return nudges.length > 0 ? { nudge: nudges.map(({ text }) => text).join('\n') } : {};
  }

  function nextVerdict(): TurnVerdict {
    if (added.length > 0 && advance(run).do === 'start-turn') addUserMessage(run, added.splice(0).join('\n'));
    const need = advance(run, { turn: { waitedMs: clock.sinceLastEvent(), maxOutputTokens: limit.wanted } });
    if (need.do === 'reserve') reserve(run, need.wanted, limit.most);
    if (state.phase.is === 'calling') {
      const allowed = state.phase.called.maxOutputTokens;
      const maxOutputTokens = limit.isOpen && allowed === limit.most ? Infinity : allowed;
      return { do: 'go', maxOutputTokens, ...takeNudge(), ...timeoutField(monitor.allowance().ms) };
    }
    if (state.ended) {
      const { status, stoppedBy: guard, reason: why, answer } = state.ended;
      return { do: 'stop', status, ...(guard && { guard }), ...(why && { why }), answer };
    }
    const ask = openQuestion(run, clock, nextVerdict);
    if (!ask) throw new InputError('The run has gone past that question. Call beforeTurn for the next verdict.');
    return ask;
  }

  function openCall(): Calling {
    if (state.phase.is === 'calling') return state.phase;
    throw new InputError('No model call is open. beforeTurn has to say "go" first.');
  }

  const holdAfter = (received: string, isWhole = false) =>
    holdFor(openCall().called.reserved, limit, { tokens: run.ports.countTokens(received), isWhole }, state.price);

  function afterFailure(error: unknown, { refused = false, partialText = '' } = {}): void {
    const cause = isTimeout(error) ? 'timeout' : 'server';
    const failure: ModelFailure = { cause, message: errorMessage(error), retryable: true };
    const outcome = { kind: 'failure', failure, accepted: !refused, ms: clock.sinceLastEvent() } as const;
    recordOutcome(run, openCall(), outcome, { hold: holdAfter(partialText) });
  }

  return {
    afterFailure,

    beforeTurn(text, maxOutputTokens) {
      if (state.phase.is === 'calling') afterFailure('The model was called, and the monitor was told of no reply.');
      refuseUnanswered(run);
      closeCalls();
      limit = limitFor(maxOutputTokens);
      if (text) added.push(text);
      return nextVerdict();
    },

    afterReply({ text, reasoning = '', calls: made = [], usage, cutOff = false, providerCalls = [], isPaidFor }) {
      checkUsage(usage);
      const calls = made.map(({ id, name, arguments: given, checked }) => ({
        id,
        name,
        input: toText(given),
        checked,
      }));
      const message = { role: 'assistant', text: text ?? '', reasoning, calls } as const;
      const outcome = { kind: 'reply', message, cutOff, usage, ms: clock.sinceLastEvent() } as const;
      const written = [reasoning, text, ...calls.flatMap(({ name, input }) => [name, input])];
      recordOutcome(run, openCall(), outcome, {
        hold: holdAfter(usage?.input ? '' : written.join(' '), !cutOff),
        charge: isPaidFor ? PAID_FOR : undefined,
        providerResults: providerCalls.map(outsideResult),
      });
      const isAnswer = pendingEnding(state.agent)?.status === 'answered' && !state.guardQuestion;
      if (isAnswer) advance(run);
      return { isAnswer };
    },
  };
}
