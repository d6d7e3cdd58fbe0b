import type { Guard } from '../guard';
import type { ActiveGuard } from '../running-guard';
import { keepObservations, type Observations } from './detector';

export type { Observations };

/** The same guards, whose detector takes each call from `observations` if it is there, and otherwise adds it. */
export function readingFrom(observations: Observations, guards: readonly ActiveGuard[]): ActiveGuard[] {
  // One copy of each, since the monitor tells by identity which guard a sub-agent's own replaces.
  const copies = new Map<Guard, Guard>();
  for (const { guard } of guards) {
    const watch: Guard['watch'] = (options, run) => {
      keepObservations(run, observations);
      return guard.watch(options, run);
    };
    if (guard.group === 'loops') copies.set(guard, { ...guard, watch });
  }
  return guards.map((each) => ({ ...each, guard: copies.get(each.guard) ?? each.guard }));
}
