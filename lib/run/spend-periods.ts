import { toNanos, toUsd } from '../core/money';

interface SpendEntry {
  at: number;
  usd: number | null;
  heldUsd?: number;
}

export interface Period {
  start: number;
  usd: number;
  /** The most that calls with no bill can have cost on top of that. */
  heldUsd: number;
  /** Calls to a model with no known price, which `usd` cannot include. */
  unpriced: number;
}

/** Sums spend into the periods that begin at `starts`, in rising order. The last one is open-ended. */
export function spendByPeriod(entries: readonly SpendEntry[], starts: readonly number[]): Period[] {
  const periods = starts.map((start) => ({ start, nanos: 0, held: 0, unpriced: 0 }));
  for (const { at, usd, heldUsd = 0 } of entries) {
    const period = periods.findLast(({ start }) => at >= start);
    if (!period) continue;
    period.nanos += toNanos(usd ?? 0);
    period.held += toNanos(heldUsd);
    period.unpriced += usd === null ? 1 : 0;
  }
  return periods.map(({ nanos, held, ...period }) => ({ ...period, usd: toUsd(nanos), heldUsd: toUsd(held) }));
}
