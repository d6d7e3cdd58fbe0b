import type { Nanos } from '../../core/money';

export interface Claim {
  /** The most that the call can cost. */
  most: Nanos;
  /** The least that it can be sent for, with its reply capped. */
  least: Nanos;
}

export interface Pass {
  held: Nanos;
  /** Gives back the place and the money that was held, and enters what was really spent. */
  leave(spent: Nanos, wasRateLimited: boolean): void;
}

export type Gate = ReturnType<typeof createGate>;

/**
 * Every paid call of an experiment goes through here, in the order of asking. It holds each call's worst case until
 * the bill comes, so calls under way can never pass the budget together. Nobody holds anything while waiting.
 */
export function createGate(budget: Nanos, concurrency: number) {
  const waiting: { claim: Claim; answer(pass: Pass | undefined): void }[] = [];
  let room = budget;
  let inside = 0;
  let width = concurrency;

  function passFor(held: Nanos): Pass {
    room -= held;
    inside += 1;
    return {
      held,
      leave(spent, wasRateLimited) {
        room += held - spent;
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
      // Calls under way usually cost less than they hold, so there may be room once they are back.
      if (most > left && inside > 0) return;
      waiting.shift();
      next.answer(least <= left ? passFor(Math.min(most, left)) : undefined);
    }
  }

  return {
    /** Undefined when the call can never fit. */
    enter(claim: Claim): Promise<Pass | undefined> {
      return new Promise((answer) => {
        waiting.push({ claim, answer });
        admit();
      });
    },
  };
}
