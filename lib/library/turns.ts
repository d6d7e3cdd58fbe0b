import { errorMessage, InputError } from '../core/errors';
import type { Charge, ModelFailure } from '../core/events';
import { stringifyJson } from '../core/json';
import type { Message, UserMessage } from '../core/messages';
import type { Usage } from '../core/money';
import { chargeFor } from '../engine/charge';
import { decide } from '../engine/decide';
import { end } from '../engine/drive';
import { append } from '../engine/history';
import { reserve, takeOutcome, wantTurn } from '../engine/model-turn';
import { type Run, record } from '../engine/run';
import { type Calling, endingOf } from '../engine/state';
import { askOf, refuseUnanswered } from './ask';
import { type CallHooks, textOf } from './calls';
import { type Clock, isTimeout, timeoutOf } from './clock';
import { outsideResult } from './history';
import { holdFor, type ReplyLimit } from './reply-limit';
import type { Monitor, TurnVerdict } from './types';

const PAID_FOR: Charge = { usage: { input: 0, output: 0 }, cost: 0, basis: 'billed' };
const INTENT = { cancelled: false, modelReport: false };

/** A provider's own usage object would make every sum NaN, and the budget would never be reached. */
function checkUsage(usage: Usage | undefined): void {
  if (!usage) return;
  const { input, output, cacheRead = 0, cacheWrite = 0 } = usage;
  if ([input, output, cacheRead, cacheWrite].every((tokens) => Number.isFinite(tokens) && tokens >= 0)) return;
  throw new InputError(`usage must be { input, output } in tokens, or left out. It is ${stringifyJson(usage)}.`);
}

type Turns = Pick<Monitor, 'beforeTurn' | 'afterReply' | 'afterFailure'>;

/** The engine's `decide`, driven as far as the next thing that only the loop can do. */
export function watchTurns(run: Run, clock: Clock, calls: CallHooks, limitFor: (cap?: number) => ReplyLimit): Turns {
  const { state, monitor } = run;
  const { history } = state.agent;
  /** The messages that the loop put in itself, until the history can take them, and from then on. */
  const waiting: UserMessage[] = [];
  const loopsOwn = new WeakSet<Message>();
  /** How many messages of the history the loop has too. */
  let shared = history.messages.length;
  let limit = limitFor();

  function takeAdded(): void {
    for (const message of waiting.splice(0)) {
      loopsOwn.add(message);
      append(history, message, { step: state.steps });
      record(run, { type: 'user-spoke', text: message.text });
    }
  }

  function takeNudge(): { nudge?: string } {
    const nudges = history.messages.slice(shared).filter((each) => each.role === 'user' && !loopsOwn.has(each));
    shared = history.messages.length;
    return nudges.length > 0 ? { nudge: nudges.map(({ text }) => text).join('\n') } : {};
  }

  function advance(): TurnVerdict {
    for (;;) {
      if (state.ended) {
        const { status, stoppedBy: guard, reason: why, answer } = state.ended;
        return { do: 'stop', status, ...(guard && { guard }), ...(why && { why }), answer };
      }
      const command = decide(state, INTENT);
      if (command.do === 'emit') for (const event of command.events) record(run, event);
      else if (command.do === 'end') end(run, command.type, command.ending);
      else if (command.do === 'reserve') reserve(run, { ...command.phase.wanted, maxOutputTokens: limit.most });
      else if (command.do === 'want-turn') {
        takeAdded();
        wantTurn({ ...run, setup: { ...run.setup, maxOutputTokens: limit.wanted } }, 'step', clock.sinceLastEvent());
      } else if (command.do === 'send') {
        const allowed = command.phase.called.maxOutputTokens;
        const maxOutputTokens = limit.isOpen && allowed === limit.most ? Infinity : allowed;
        return { do: 'go', maxOutputTokens, ...takeNudge(), ...timeoutOf(monitor.allowance().ms) };
      } else {
        const ask = askOf(run, clock, advance);
        if (!ask) throw new Error(`The monitor cannot ${command.do} between turns.`);
        return ask;
      }
    }
  }

  /** The open call, with what is to be held if no bill comes for it. */
  function openCall(received: string): Calling {
    if (state.phase.is !== 'calling') throw new InputError('No model call is open. beforeTurn has to say "go" first.');
    const { called } = state.phase;
    const reserved = holdFor(called.reserved, limit, run.ports.countTokens(received), state.price);
    return { ...state.phase, called: { ...called, reserved } };
  }

  function afterFailure(error: unknown, { refused = false, partialText = '' } = {}): void {
    const cause = isTimeout(error) ? 'timeout' : 'server';
    const failure: ModelFailure = { cause, message: errorMessage(error), retryable: true };
    takeOutcome(run, openCall(partialText), {
      kind: 'failure',
      failure,
      accepted: !refused,
      ms: clock.sinceLastEvent(),
    });
  }

  return {
    afterFailure,

    beforeTurn(added, maxOutputTokens) {
      if (state.phase.is === 'calling') afterFailure('The model was called, and the monitor was told of no reply.');
      refuseUnanswered(run);
      calls.closeCalls();
      limit = limitFor(maxOutputTokens);
      if (added) waiting.push({ role: 'user', text: added });
      return advance();
    },

    afterReply({ text, reasoning = '', calls: made = [], usage, cutOff = false, providerCalls = [], isPaidFor }) {
      checkUsage(usage);
      const written = made.map(({ id, name, arguments: given }) => ({ id, name, input: textOf(given) }));
      const message = { role: 'assistant', text: text ?? '', reasoning, calls: written } as const;
      const calling = openCall(usage?.input ? '' : [reasoning, text, ...written.map(({ input }) => input)].join(''));
      const reply = { message, cutOff, ms: clock.sinceLastEvent() };
      const charge = isPaidFor ? PAID_FOR : chargeFor(run, calling, { kind: 'reply', ...reply, usage });
      const providerResults = providerCalls.map(outsideResult);
      record(run, { type: 'model-replied', purpose: 'step', ...reply, charge, providerResults }, state.at + reply.ms);
      calls.takeChecks(made);
      const isAnswer = endingOf(state.agent)?.status === 'answered' && !state.checkpoint;
      if (isAnswer) advance();
      return { isAnswer };
    },
  };
}
