import type { Firing } from '../core/firing';
import { type Run, record } from '../engine/run';
import type { PendingCall } from '../engine/state';
import type { Clock } from './clock';
import type { Ask } from './types';

/** The questions about a whole run that its loop has been given. */
const put = new WeakSet<Firing>();

/** What a person is being asked: about the run, or else about this call. */
function reasonsOf({ state }: Run, call?: PendingCall): Firing[] {
  if (state.checkpoint) return [state.checkpoint];
  return call?.gate.is === 'asking' ? call.gate.reasons : [];
}

/** The open question, if there is one. `next` gives what to do once it is answered. */
export function askOf<Next>(run: Run, clock: Clock, next: () => Next, call?: PendingCall): Ask<Next> | undefined {
  const reasons = reasonsOf(run, call);
  const [first] = reasons;
  if (!first) return undefined;
  put.add(first);
  const about = run.state.checkpoint ? {} : { call: call?.call };
  const askedAt = clock.now();
  return {
    do: 'ask',
    guard: first.guard,
    why: reasons.map(({ message }) => message).join(' '),
    answer(approved, reason) {
      // An answer that comes twice, or late, must not settle a later question.
      if (reasonsOf(run, call)[0] !== first || run.state.ended) return next();
      clock.excuse(askedAt);
      // A promise that was not awaited is truthy, and is no yes.
      record(run, { type: 'approval-answered', ...about, approved: approved === true, ...(reason && { reason }) });
      return next();
    },
  };
}

/** The loop has gone on without answering a question that it was given, which means no. */
export function refuseUnanswered(run: Run): void {
  const { checkpoint } = run.state;
  if (checkpoint && put.has(checkpoint)) record(run, { type: 'approval-answered', approved: false });
}
