import type { RunEvent } from '../core/events';
import { formatUsd } from '../core/format';
import { addToLedger, emptyLedger } from '../core/ledger';
import { type Nanos, toUsd } from '../core/money';
import { type CostRange, createSharedBudget, type Used } from '../run/shared-budget';
import type { DailyBudget } from './daily';

export const NOTHING_USED: Used = { cost: 0, held: 0 };

export interface Grant {
  reserved: Nanos;
  settle(used: Used): void;
}

export type Spending = ReturnType<typeof createSpending>;

const usd = (nanos: Nanos) => formatUsd(toUsd(nanos));

/** The money of every run together: the proxy's one budget and, if there is one, the day's. */
export function createSpending(budget: Nanos, daily?: DailyBudget) {
  const shared = createSharedBudget(budget, Infinity);
  const ledger = emptyLedger();
  const describeHeld = () => (ledger.held > 0 ? `, with ${usd(ledger.held)} more held for calls that got no bill` : '');
  const describe = () => `${usd(ledger.cost)} of ${usd(budget)} is spent${describeHeld()}`;
  const describeDay = () => daily && `${usd(daily.used())} of today's ${usd(daily.cap)} is spent`;

  return {
    budget,
    daily,
    ledger,
    describe,
    describeDay,
    count: (event: RunEvent) => addToLedger(ledger, event),

    /** Waits for its turn. Gives the reservation, or a sentence on why there is none. */
    async reserve(claim: CostRange, signal: AbortSignal): Promise<Grant | string> {
      const needs = () => `and the next call needs ${usd(claim.least)}.`;
      const own = await shared.reserve(claim);
      if (typeof own === 'string') return `${describe()}, ${needs()}`;
      let ofDay: Awaited<ReturnType<DailyBudget['reserve']>>;
      try {
        ofDay = await daily?.reserve({ ...claim, most: own.reserved }, signal);
      } finally {
        if (daily && !ofDay) own.settle(NOTHING_USED, false);
      }
      if (daily && !ofDay) return `${describeDay()}, ${needs()}`;
      return {
        reserved: (ofDay ?? own).reserved,
        settle(used) {
          own.settle(used, false);
          ofDay?.settle(used.cost + used.held);
        },
      };
    },
  };
}
