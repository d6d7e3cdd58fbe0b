import { InputError } from '../core/errors';
import type { Call } from '../core/events';
import type { Firing } from '../core/firing';
import { asText, isSameJson, type JsonObject } from '../core/json';
import type { SideEffect } from '../core/tool';
import { decide } from './decide';
import { instantResult } from './decide-calls';
import { isStopResumable } from './retry';
import { type Run, record } from './run';
import { findAgent, openCalls, type PendingCall, pendingEnding, type RunState, takesReply, toolNamed } from './state';

/** Something that only a person can decide. It is derived from the log, so it survives a reload. */
export type Wait =
  | (Call & { kind: 'approval'; sideEffect?: SideEffect; reasons: Firing[] })
  | (Call & { kind: 'question'; question: string })
  | { kind: 'checkpoint'; reason: Firing };

export type Answer =
  | { kind: 'approval'; call: number; approved: boolean; reason?: string; arguments?: JsonObject }
  | { kind: 'question'; call: number; text: string }
  | { kind: 'checkpoint'; approved: boolean }
  | { kind: 'reply'; text: string };

/** Stands in for the person. Undefined leaves the run waiting. */
export type Respond = (wait: Wait) => Answer | undefined | Promise<Answer | undefined>;

export function openWaits(state: RunState): Wait[] {
  if (decide(state).do !== 'wait') return [];
  if (state.guardQuestion) return [{ kind: 'checkpoint', reason: state.guardQuestion }];
  const open = openCalls(state);
  const approvals = open.flatMap(({ call, tool, arguments: given, gate }): Wait[] => {
    if (gate.is !== 'asking') return [];
    const declared = toolNamed(state, tool);
    const sideEffect = declared?.sideEffectUnknown ? undefined : declared?.sideEffect;
    return [{ kind: 'approval', call, tool, arguments: given, sideEffect, reasons: gate.reasons }];
  });
  if (approvals.length > 0) return approvals;
  return open.slice(0, 1).map(({ call, tool, arguments: given }) => {
    return { kind: 'question', call, tool, arguments: given, question: asText(given?.question ?? '') };
  });
}

function reasonsFor({ gate }: PendingCall): string[] {
  return gate.is === 'asking' ? gate.reasons.map(({ message }) => message) : [];
}

/** Logs a person's answer. It must be to something that this very run is waiting for. */
export function answer(run: Run, given: Answer): void {
  const number = 'call' in given ? given.call : undefined;
  const isAwaited = openWaits(run.state).some(
    (wait) => wait.kind === given.kind && (wait.kind === 'checkpoint' || wait.call === number),
  );
  if (!isAwaited) throw new InputError('The run is not waiting for that answer.');
  const pending = openCalls(run.state).find(({ call }) => call === number);

  if (given.kind === 'checkpoint') record(run, { type: 'approval-answered', approved: given.approved });
  else if (pending && given.kind === 'question') record(run, instantResult(pending, 'ok', given.text));
  else if (pending && given.kind === 'approval') {
    const { call, approved, reason, arguments: edited } = given;
    if (approved && edited && !isSameJson(edited, pending.arguments)) {
      const answered = reasonsFor(pending);
      record(run, { type: 'call-edited', call, tool: pending.tool, arguments: edited });
      // The edit raised a new question, which the person has not seen. The call goes on waiting.
      if (reasonsFor(pending).some((each) => !answered.includes(each))) return;
    }
    record(run, { type: 'approval-answered', call, approved, ...(reason && { reason }) });
  }
}

/** Logs a user's message: a reply to the run's answer, or more text before a model turn. */
export function addUserMessage(run: Run, text: string): void {
  const { state } = run;
  if (!takesReply(state.ended) && decide(state).do !== 'start-turn') {
    throw new InputError('A run takes a message only after its answer, or before a model turn.');
  }
  record(run, { type: 'user-spoke', text, toModel: true, ...(state.ended && { by: 'person' }) });
}

/** Takes up a run that `canResume`, with its log and its spend as they were. */
export function resume(run: Run): void {
  if (!canResume(run.state))
    throw new InputError('Only a run that was stopped by hand, or whose model call failed, can be resumed.');
  record(run, { type: 'run-resumed' });
}

/** Takes up a run that is unfinished or `canResume`, with what it holds for calls with no bill no longer counted. */
export function releaseHeld(run: Run): void {
  if (run.state.ended && !canResume(run.state)) throw new InputError('This run is over, so it has nothing to release.');
  record(run, { type: 'run-resumed', released: true });
}

/** The run was stopped by hand or by held money, or it ended on a model call that failed or ran out of time. */
export function canResume(state: RunState): boolean {
  const { ended, agent, failures, support } = state;
  // In a simulation, Stop also ends the stage at work, and an ended stage cannot be entered again.
  if (ended?.status === 'cancelled') return findAgent(agent).ending?.status !== 'cancelled';
  if (ended?.status === 'stopped') return isStopResumable(state);
  if (ended?.status !== 'failed') return false;
  return support.failure !== undefined || (failures.length > 0 && !pendingEnding(agent));
}
