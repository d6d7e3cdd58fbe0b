import { toNanos, toUsd } from '../core/money';

interface SpendEntry {
  at: number;
  usd: number | null;
}

export interface Period {
  start: number;
  usd: number;
  /** Calls to a model with no known price, which `usd` cannot include. */
  unpriced: number;
}

/** Sums spend into the periods that begin at `starts`, in rising order. The last one is open-ended. */
export function spendByPeriod(entries: readonly SpendEntry[], starts: readonly number[]): Period[] {
  const periods = starts.map((start) => ({ start, nanos: 0, unpriced: 0 }));
  for (const { at, usd } of entries) {
    const period = periods.findLast(({ start }) => at >= start);
    if (!period) continue;
    period.nanos += toNanos(usd ?? 0);
    period.unpriced += usd === null ? 1 : 0;
  }
  return periods.map(({ nanos, ...period }) => ({ ...period, usd: toUsd(nanos) }));
}
