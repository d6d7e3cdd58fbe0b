import type { Charge, RunEvent } from './events';
import type { Nanos } from './money';

/** The one place where spend is summed. */
export interface Ledger {
  /** All that is known to be spent. */
  cost: Nanos;
  /** A model without a price was called, so the true cost is unknown. */
  unpriced: boolean;
  input: number;
  output: number;
  bases: Record<Charge['basis'], number>;
}

export function emptyLedger(): Ledger {
  return { cost: 0, unpriced: false, input: 0, output: 0, bases: { billed: 0, estimated: 0, reserved: 0 } };
}

export function post(ledger: Ledger, event: RunEvent): void {
  if (event.type === 'call-finished') ledger.cost += event.cost;
  if ((event.type !== 'model-replied' && event.type !== 'model-failed') || !event.charge) return;
  const { usage, cost, basis } = event.charge;
  ledger.cost += cost ?? 0;
  ledger.unpriced ||= cost === null;
  ledger.input += usage.input;
  ledger.output += usage.output;
  ledger.bases[basis] += 1;
}
