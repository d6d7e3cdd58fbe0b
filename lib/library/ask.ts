import type { Firing } from '../core/firing';
import type { Run } from '../engine/run';
import type { PendingCall } from '../engine/state';
import { answer, openWaits } from '../engine/waits';
import type { Clock } from './clock';
import type { Ask } from './types';

/** The questions that a loop has been given, and so could have answered. */
const asked = new WeakSet<Firing>();

/** What a person is being asked: about the run, or else about this call. */
function reasonsToAsk({ state }: Run, call?: PendingCall): Firing[] {
  if (state.guardQuestion) return [state.guardQuestion];
  return call?.gate.is === 'asking' ? call.gate.reasons : [];
}

/** The open question, if there is one. `next` gives what to do once it is answered. */
export function openQuestion<Next>(
  run: Run,
  clock: Clock,
  next: () => Next,
  call?: PendingCall,
): Ask<Next> | undefined {
  const reasons = reasonsToAsk(run, call);
  const [first] = reasons;
  if (!first) return undefined;
  asked.add(first);
  const about = run.state.guardQuestion ? undefined : call;
  const askedAt = clock.now();
  return {
    do: 'ask',
    guard: first.guard,
    why: reasons.map(({ message }) => message).join(' '),
    answer(approved, reason) {
      // An answer that comes twice, or late, must not count for a later question.
      if (reasonsToAsk(run, call)[0] !== first || openWaits(run.state).length === 0) return next();
      clock.leaveOutWait(askedAt);
      // A promise that was not awaited is truthy, and is no yes.
      const said = { approved: approved === true, reason };
      answer(run, about ? { kind: 'approval', call: about.call, ...said } : { kind: 'checkpoint', ...said });
      return next();
    },
  };
}

/** The loop has gone on without answering a question that it was given, which means no. */
export function refuseUnanswered(run: Run): void {
  const [wait] = openWaits(run.state);
  if (wait?.kind === 'checkpoint' && asked.has(wait.reason)) answer(run, { kind: 'checkpoint', approved: false });
}
