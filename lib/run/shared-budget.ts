import type { Ledger } from '../core/ledger';
import type { Nanos } from '../core/money';

export interface CostRange {
  /** The most that the call can cost. */
  most: Nanos;
  /** The least that it can be sent for, with its reply capped. */
  least: Nanos;
}

export interface Reservation {
  reserved: Nanos;
  /** Frees the reservation and its slot, and records what the call really cost. */
  settle(used: Used, wasRateLimited: boolean): void;
}

export type Used = Pick<Ledger, 'cost' | 'held'>;

/** Why a call was refused: it needs more `budget`, or it would fit after a `release` of held money. */
type Refusal = 'budget' | 'release';

export type SharedBudget = ReturnType<typeof createSharedBudget>;

/**
 * One budget for many runs. Every paid call goes through here, in the order of asking. It reserves each call's worst
 * case until the bill comes, so calls under way can never pass the budget together. Nobody reserves while waiting.
 */
export function createSharedBudget(budget: Nanos, concurrency: number, before: Used = { cost: 0, held: 0 }) {
  const waiting: { claim: CostRange; answer(reservation: Reservation | Refusal): void }[] = [];
  let room = budget - before.cost - before.held;
  let { held } = before;
  let inFlight = 0;
  let mostInFlight = concurrency;

  function grant(reserved: Nanos): Reservation {
    room -= reserved;
    inFlight += 1;
    return {
      reserved,
      settle(used, wasRateLimited) {
        room += reserved - used.cost - used.held;
        held += used.held;
        inFlight -= 1;
        // Concurrency is halved by each rate limit, and grows by one after a full round without any.
        mostInFlight = wasRateLimited
          ? Math.max(1, mostInFlight / 2)
          : Math.min(concurrency, mostInFlight + 1 / mostInFlight);
        admit();
      },
    };
  }

  function admit(): void {
    for (let next = waiting[0]; next && inFlight < Math.floor(mostInFlight); next = waiting[0]) {
      const { most, least } = next.claim;
      const left = Math.max(0, room);
      // Calls under way usually cost less than they reserve, so there may be room once they are back.
      if (most > left && inFlight > 0) return;
      waiting.shift();
      if (least <= left) next.answer(grant(Math.min(most, left)));
      else next.answer(least <= room + held ? 'release' : 'budget');
    }
  }

  return {
    reserve(claim: CostRange): Promise<Reservation | Refusal> {
      return new Promise((answer) => {
        waiting.push({ claim, answer });
        admit();
      });
    },
  };
}
