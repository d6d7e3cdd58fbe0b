import type { Charge, RunEvent } from './events';
import type { Nanos } from './money';

/** The one place where spend is summed. */
export interface Ledger {
  /** What was billed or counted for the agent and its tools. */
  cost: Nanos;
  /** The same for the support model. */
  support: Nanos;
  /** The most that calls with no bill can have cost on top of that. A budget counts it until it is released. */
  held: Nanos;
  /** Held money that no budget counts any longer, and that may still have been billed. */
  released?: Nanos;
  /** A model without a price was called, so the true cost is unknown. */
  unpriced: boolean;
  input: number;
  output: number;
  heldTokens: number;
  bases: Record<Charge['basis'], number>;
}

export function emptyLedger(): Ledger {
  const bases = { billed: 0, estimated: 0, reserved: 0 };
  return { cost: 0, support: 0, held: 0, unpriced: false, input: 0, output: 0, heldTokens: 0, bases };
}

/** What a budget counts as spent. */
export const totalCost = ({ cost, support }: Ledger): Nanos => cost + support;

const NOTHING = { usage: { input: 0, output: 0 }, cost: 0 };

/** What a call is known to have used, and the rest of its reservation if no bill came. */
export function splitCharge(charge: Charge) {
  const known = charge.basis === 'reserved' ? (charge.counted ?? NOTHING) : charge;
  const tokensIn = ({ usage }: Pick<Charge, 'usage'>) => usage.input + usage.output;
  return {
    usage: known.usage,
    cost: charge.cost === null ? null : known.cost,
    held: Math.max(0, (charge.cost ?? 0) - (known.cost ?? 0)),
    heldTokens: Math.max(0, tokensIn(charge) - tokensIn(known)),
  };
}

export function addToLedger(ledger: Ledger, event: RunEvent): void {
  if (event.type === 'call-finished') ledger.cost += event.cost;
  if (event.type === 'run-resumed' && event.released)
    Object.assign(ledger, { held: 0, heldTokens: 0, released: (ledger.released ?? 0) + ledger.held });
  if ((event.type === 'support-replied' || event.type === 'support-failed') && event.charge) {
    const { cost, held } = splitCharge(event.charge);
    ledger.support += cost ?? 0;
    ledger.held += held;
  }
  if ((event.type !== 'model-replied' && event.type !== 'model-failed') || !event.charge) return;
  const { usage, cost, held, heldTokens } = splitCharge(event.charge);
  ledger.cost += cost ?? 0;
  ledger.held += held;
  ledger.unpriced ||= cost === null;
  ledger.input += usage.input;
  ledger.output += usage.output;
  ledger.heldTokens += heldTokens;
  ledger.bases[event.charge.basis] += 1;
}
