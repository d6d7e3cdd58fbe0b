import { InputError } from '../core/errors';
import type { CallOutcome } from '../core/events';
import { stringifyJson } from '../core/json';
import { isLargerThan, LIMITS, RESULT_TOO_LARGE } from '../core/limits';
import { NOT_RUN } from '../core/messages';
import { act, settle } from '../engine/act';
import { type Run, record } from '../engine/run';
import { costOfCall, endingOf, openCalls, type PendingCall } from '../engine/state';
import { askOf } from './ask';
import { type Clock, isTimeout, timeoutOf } from './clock';
import type { CallVerdict, Monitor, ReplyCall } from './types';

const UNANSWERED = `${NOT_RUN} it needs approval, and nobody gave it.`;

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : (stringifyJson(value) ?? ''));

export function outcomeOf(result: unknown): { outcome: CallOutcome; text: string } {
  if (result instanceof Error) return { outcome: isTimeout(result) ? 'timeout' : 'error', text: result.message };
  const text = textOf(result);
  return isLargerThan(text, LIMITS.resultBytes)
    ? { outcome: 'error', text: RESULT_TOO_LARGE }
    : { outcome: 'ok', text };
}

const resultTextOf = ({ gate }: PendingCall) => (gate.is === 'finished' ? gate.result.text : '');

/** What the turns tell the calls. */
export interface CallHooks {
  takeChecks(calls: readonly ReplyCall[]): void;
  closeCalls(): void;
}

/** The calls of the latest reply, which the loop may take in any order or all at once. */
export function watchCalls(run: Run, clock: Clock): Pick<Monitor, 'beforeCall' | 'afterCall'> & CallHooks {
  const { state, monitor } = run;
  const judged = new Set<PendingCall>();
  const checks = new Map<PendingCall, ReplyCall['checked']>();
  const startedAt = new Map<PendingCall, number>();

  function verdictFor(call: PendingCall, step: number): CallVerdict {
    for (;;) {
      const ending = endingOf(state.agent);
      if (call.gate.is === 'finished') {
        const { text, isError } = call.gate.result;
        return { do: !isError ? 'reply' : ending ? 'stop' : 'block', text };
      }
      if (ending) {
        record(run, settle(call, 'skipped', `${NOT_RUN} the run ended first.`));
        continue;
      }
      // As in the engine, every call of a turn is checked before any of them runs.
      const due = openCalls(state).find(({ gate }) => gate.is === 'unchecked') ?? call;
      const command = !state.checkpoint && act({ ...state, phase: { is: 'acting', step, calls: [due] } }, step);
      if (command && command.do === 'emit') {
        const checked = checks.get(due);
        for (const event of command.events) record(run, event.type === 'call-proposed' ? { ...event, checked } : event);
        continue;
      }
      const ask = askOf(run, clock, () => verdictFor(call, step), call);
      if (ask) return { ...ask, text: UNANSWERED };
      startedAt.set(call, clock.now());
      const { ms, toolMs } = monitor.allowance();
      return { do: 'run', ...timeoutOf(Math.min(ms, toolMs)) };
    }
  }

  return {
    beforeCall(id) {
      const { phase } = state;
      // Some hosts give every call of a reply the same id, so those are taken in their order.
      const call = phase.is === 'acting' && phase.calls.find((each) => each.id === id && !judged.has(each));
      if (!call) throw new InputError(`The latest reply has no call "${id}" left. Give its calls to afterReply first.`);
      judged.add(call);
      return verdictFor(call, phase.step);
    },

    afterCall(id, result, details) {
      const [call, start] = [...startedAt].find(([each]) => each.id === id) ?? [];
      if (!call || start === undefined) throw new InputError(`beforeCall has not said to run a call "${id}".`);
      const { outcome, text } = outcomeOf(result);
      startedAt.delete(call);
      const ms = Math.ceil(details?.ms ?? clock.now() - start);
      const made = { call: call.call, tool: call.tool, arguments: call.arguments };
      const cost = costOfCall(state, call.tool);
      record(run, { type: 'call-finished', ...made, outcome, text, ms, cost }, state.at + clock.sinceLastEvent());
      return resultTextOf(call);
    },

    takeChecks(calls) {
      checks.clear();
      for (const [index, call] of openCalls(state).entries()) checks.set(call, calls[index]?.checked);
    },

    /** The loop wants its next turn, so what was asked about and never answered did not run. */
    closeCalls() {
      const open = openCalls(state);
      const lost = open.find((call) => startedAt.has(call) || !(judged.has(call) || endingOf(state.agent)));
      if (lost) {
        const missed = startedAt.has(lost) ? 'afterCall' : 'beforeCall';
        throw new InputError(`The ${lost.tool} call "${lost.id}" has no result. Call ${missed} before the next turn.`);
      }
      for (const call of open) if (judged.has(call)) record(run, settle(call, 'denied', UNANSWERED));
      judged.clear();
    },
  };
}
