import type { RunEvent } from '../lib/core/events';
import type { Action, Firing } from '../lib/core/firing';
import { type Observations, readingFrom } from '../lib/guards/loops/recording';
import { createMonitor } from '../lib/guards/monitor';
import { GUARDS } from '../lib/guards/registry';

export type Stop = Pick<Firing, 'step' | 'call'>;

const LOOP_GUARDS = GUARDS.filter(({ group }) => group === 'loops').map((guard) => ({
  guard,
  options: guard.options.parse({}),
}));

/** What the Loops guards do at their defaults. The model never heeds a nudge, because the log is already written. */
export function firstFiring(events: readonly RunEvent[], action: Action, kept?: Observations): Firing | undefined {
  const monitor = createMonitor(kept ? readingFrom(kept, LOOP_GUARDS) : LOOP_GUARDS);
  for (const event of events) {
    const firing = monitor.push(event).find((each) => each.action === action);
    if (firing?.crashed) throw new Error(firing.message);
    if (firing) return firing;
  }
  return undefined;
}
