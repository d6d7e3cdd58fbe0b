import type { RunEvent } from '../core/events';
import { emptyLedger, post } from '../core/ledger';
import { toUsd } from '../core/money';

/** The dollars spent by the end of each step, from step 0. */
export function costByStep(log: readonly RunEvent[]): number[] {
  const ledger = emptyLedger();
  const totals = [0];
  for (const event of log) {
    post(ledger, event);
    // A sub-agent's call ends after later steps, and keeps its own number.
    totals[Math.max(event.step, totals.length - 1)] = toUsd(ledger.cost);
  }
  return totals;
}
