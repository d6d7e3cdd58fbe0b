import { InputError } from '../core/errors';
import type { CallOutcome } from '../core/events';
import { stringifyJson } from '../core/json';
import { isLargerThan, LIMITS, RESULT_TOO_LARGE } from '../core/limits';
import { NOT_RUN } from '../core/messages';
import { advance } from '../engine/advance';
import { instantResult } from '../engine/decide-calls';
import { toolResult } from '../engine/real-calls';
import { type Run, record } from '../engine/run';
import { toolTimeoutMs } from '../engine/run-tools';
import { openCalls, type PendingCall, pendingEnding } from '../engine/state';
import { saysNoAnswer } from '../text/failures';
import { openQuestion } from './ask';
import { type Clock, isTimeout, timeoutField } from './clock';
import type { CallVerdict, Monitor } from './types';

const UNANSWERED = `${NOT_RUN} it needs approval, and nobody gave it.`;

export const toText = (value: unknown): string => (typeof value === 'string' ? value : (stringifyJson(value) ?? ''));

const DEEPEST_CAUSE = 5;

function causesOf(error: unknown, depth = 0): string[] {
  if (typeof error === 'string') return [error];
  if (typeof error !== 'object' || !error || depth > DEEPEST_CAUSE) return [];
  const { name, code, message, cause }: Partial<Error> & { code?: unknown } = error;
  return [...[name, code, message].filter((part) => typeof part === 'string'), ...causesOf(cause, depth + 1)];
}

/** The message. Where only its code or a cause tells whether the call may have worked, that is added. */
function errorText(error: Error): string {
  const { message } = error;
  const detailed = `${message} (${[...new Set(causesOf(error))].filter((part) => part !== message).join(', ')})`;
  return saysNoAnswer(detailed) === saysNoAnswer(message) ? message : detailed;
}

export function readResult(result: unknown): { outcome: CallOutcome; text: string } {
  if (result instanceof Error) return { outcome: isTimeout(result) ? 'timeout' : 'error', text: errorText(result) };
  const text = toText(result);
  return isLargerThan(text, LIMITS.resultBytes)
    ? { outcome: 'error', text: RESULT_TOO_LARGE }
    : { outcome: 'ok', text };
}

const resultText = ({ gate }: PendingCall) => (gate.is === 'finished' ? gate.result.text : '');

/** The calls of the latest reply, which the loop may take in any order or all at once. */
export function watchCalls(run: Run, clock: Clock): Pick<Monitor, 'beforeCall' | 'afterCall'> & { closeCalls(): void } {
  const { state } = run;
  const judged = new Set<PendingCall>();
  const startedAt = new Map<PendingCall, number>();

  function verdictFor(call: PendingCall): CallVerdict {
    advance(run, { call });
    if (call.gate.is === 'finished') {
      const { text, isError } = call.gate.result;
      return { do: !isError ? 'reply' : pendingEnding(state.agent) ? 'stop' : 'block', text };
    }
    const ask = openQuestion(run, clock, () => verdictFor(call), call);
    if (ask) return { ...ask, text: UNANSWERED };
    startedAt.set(call, clock.now());
    return { do: 'run', ...timeoutField(toolTimeoutMs(run)) };
  }

  return {
    beforeCall(id) {
      const { phase } = state;
      // Some hosts give every call of a reply the same id, so those are taken in their order.
      const call = phase.is === 'acting' && phase.calls.find((each) => each.id === id && !judged.has(each));
      if (!call) throw new InputError(`The latest reply has no call "${id}" left. Give its calls to afterReply first.`);
      judged.add(call);
      return verdictFor(call);
    },

    afterCall(id, result, details) {
      const [call, start] = [...startedAt].find(([each]) => each.id === id) ?? [];
      if (!call || start === undefined) throw new InputError(`beforeCall has not said to run a call "${id}".`);
      const { outcome, text } = readResult(result);
      startedAt.delete(call);
      const ms = Math.ceil(details?.ms ?? clock.now() - start);
      record(run, toolResult(state, call, { outcome, text, ms }), state.at + clock.sinceLastEvent());
      return resultText(call);
    },

    /** Before the next turn: denies the calls whose questions got no answer, and throws if the loop skipped a call. */
    closeCalls() {
      const open = openCalls(state);
      const lost = open.find((call) => startedAt.has(call) || !(judged.has(call) || pendingEnding(state.agent)));
      if (lost) {
        const missed = startedAt.has(lost) ? 'afterCall' : 'beforeCall';
        throw new InputError(`The ${lost.tool} call "${lost.id}" has no result. Call ${missed} before the next turn.`);
      }
      for (const call of open) if (judged.has(call)) record(run, instantResult(call, 'denied', UNANSWERED));
      judged.clear();
    },
  };
}
