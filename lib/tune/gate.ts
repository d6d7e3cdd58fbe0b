import type { Ledger } from '../core/ledger';
import type { Nanos } from '../core/money';

export interface Claim {
  /** The most that the call can cost. */
  most: Nanos;
  /** The least that it can be sent for, with its reply capped. */
  least: Nanos;
}

export interface Pass {
  reserved: Nanos;
  /** Gives back the place and the reservation, and enters what the call really took. */
  leave(used: Used, wasRateLimited: boolean): void;
}

export type Used = Pick<Ledger, 'cost' | 'held'>;

/** What it would take for a call to fit. */
type Refusal = 'budget' | 'release';

export type Gate = ReturnType<typeof createGate>;

/**
 * Every paid call of an experiment goes through here, in the order of asking. It reserves each call's worst case until
 * the bill comes, so calls under way can never pass the budget together. Nobody reserves anything while waiting.
 */
export function createGate(budget: Nanos, concurrency: number, before: Used = { cost: 0, held: 0 }) {
  const waiting: { claim: Claim; answer(pass: Pass | Refusal): void }[] = [];
  let room = budget - before.cost - before.held;
  let { held } = before;
  let inside = 0;
  let width = concurrency;

  function passFor(reserved: Nanos): Pass {
    room -= reserved;
    inside += 1;
    return {
      reserved,
      leave(used, wasRateLimited) {
        room += reserved - used.cost - used.held;
        held += used.held;
        inside -= 1;
        // Halved by each rate limit, and one wider again after a whole round without any.
        width = wasRateLimited ? Math.max(1, width / 2) : Math.min(concurrency, width + 1 / width);
        admit();
      },
    };
  }

  function admit(): void {
    for (let next = waiting[0]; next && inside < Math.floor(width); next = waiting[0]) {
      const { most, least } = next.claim;
      const left = Math.max(0, room);
      // Calls under way usually cost less than they reserve, so there may be room once they are back.
      if (most > left && inside > 0) return;
      waiting.shift();
      if (least <= left) next.answer(passFor(Math.min(most, left)));
      else next.answer(least <= room + held ? 'release' : 'budget');
    }
  }

  return {
    enter(claim: Claim): Promise<Pass | Refusal> {
      return new Promise((answer) => {
        waiting.push({ claim, answer });
        admit();
      });
    },
  };
}
