import { InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import type { Price } from '../../core/money';
import type { Run } from '../../engine/run';
import { canResume, resume } from '../../engine/waits';
import { play } from '../../runner/run';

/** The events to go on from. Later calls are priced as the user confirmed, whatever the log's first event claims. */
export function resumablePrefix(events: readonly RunEvent[], price: Price | null): RunEvent[] {
  const prefix = events.map((event) => (event.type === 'run-started' ? { ...event, price } : event));
  const last = prefix.at(-1);
  if (last?.type === 'run-ended' && last.status === 'cancelled') prefix.pop();
  else if (last?.type === 'run-ended' && last.status !== 'failed') {
    throw new InputError(`This run ended as "${last.status}". Only a failed or interrupted one can be resumed.`);
  }
  // A call that was sized and never sent is sized again.
  while (prefix.at(-1)?.type === 'turn-wanted') prefix.pop();
  return prefix;
}

/** Charges a call that was cut off in mid-reply, and clears the failure so that it is tried again. */
export async function takeUp(run: Run): Promise<void> {
  await play(run, { shouldPause: () => true });
  if (canResume(run.state)) resume(run);
}
