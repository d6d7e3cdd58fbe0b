import type { RunEvent } from '../core/events';
import type { Action } from '../core/firing';
import type { Finding, Ladder } from './guard';

export type Policy = (finding: Finding, event: RunEvent) => Action | undefined;

const rungsOf = (ladder: Ladder): Action[] => (typeof ladder === 'string' ? [ladder] : ladder);

/** A guard that can only report or advise must not shorten replies or cut calls off either. */
export function enforces(ladder: Ladder): boolean {
  return rungsOf(ladder).some((action) => action !== 'note' && action !== 'nudge');
}

/** Turns one guard's findings into actions. It gives undefined for a finding that was already reported. */
export function createPolicy(ladder: Ladder): Policy {
  const rungs = rungsOf(ladder);
  const last = rungs.length - 1;
  const warned = new Set<Finding['key']>();
  const reached = new Map<Finding['key'], { rung: number; step: number }>();

  return ({ key, warning, final }, { type, step }) => {
    if (warning) {
      if (warned.has(key)) return undefined;
      warned.add(key);
      return warning;
    }
    const before = reached.get(key);
    // Climb at most one rung a step, so that the model sees a nudge before the next action is taken.
    const sameStep = before?.step === step;
    const highest = final === false ? Math.max(last - 1, 0) : last;
    const rung = final ? last : Math.min(before ? before.rung + (sameStep ? 0 : 1) : 0, highest);
    reached.set(key, { rung, step });
    // A call that has already run cannot be blocked, so the model is told instead.
    const canBlock = type === 'call-proposed' || type === 'call-edited';
    const action = rungs[rung] === 'block' && !canBlock ? 'nudge' : rungs[rung];
    if (action === 'note' && before?.rung === rung) return undefined;
    return action === 'nudge' && sameStep ? undefined : action;
  };
}
