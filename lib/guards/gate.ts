import type { EventOf } from '../core/events';
import type { Dial, Finding, Listeners, Watcher } from './guard';

/** A call at the gate: as the model made it, or as a person edited it. */
export type GatedCall = EventOf<'call-proposed' | 'call-edited'>;

export type Objection = Omit<Finding, 'key' | 'evidence'> & Partial<Pick<Finding, 'key' | 'evidence'>>;

export const CALLS_CAUGHT: Dial = { label: 'caught' };

/**
 * A guard that judges each call before it runs, and counts those that it objects to. `others` hear the rest of the run.
 * Objections to one tool climb the same ladder until a call of that tool passes, unless they have their own key.
 */
export function gate(judge: (call: GatedCall) => Objection | undefined, others: Listeners = {}): Watcher {
  const lastPassed = new Map<string, number>();
  let caught = 0;

  function listen(event: GatedCall): Finding | undefined {
    const objection = judge(event);
    if (!objection) {
      lastPassed.set(event.tool, event.call);
      return undefined;
    }
    if (!objection.warning) caught += 1;
    return { key: `${event.tool} ${lastPassed.get(event.tool)}`, evidence: [event.step], ...objection };
  }

  return { gauge: () => caught, on: { ...others, 'call-proposed': listen, 'call-edited': listen } };
}
