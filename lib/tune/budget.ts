import { formatUsd } from '../core/format';
import { totalCost } from '../core/ledger';
import { MIN_OUTPUT_TOKENS, OUTPUT_MARGIN } from '../core/model';
import { affordableOutput } from '../core/money';
import { sumOf } from '../core/sum';
import type { Admission } from '../engine/drive';
import { reservationFor } from '../engine/model-turn';
import type { Run } from '../engine/run';
import { toolCost } from '../engine/state';
import type { CostRange, Reservation, SharedBudget, Used } from '../run/shared-budget';

/** Thrown when the experiment stops a run midway. The run's log so far is kept. */
export class Halted extends Error {
  constructor(readonly by: 'stop' | 'budget' | 'release' | 'cut-reply') {
    super(by);
  }
}

export function describeHalt({ by }: Halted, budgetUsd: number): string {
  const budget = `the experiment's budget of ${formatUsd(budgetUsd)}`;
  if (by === 'cut-reply') return `A reply was cut short to fit ${budget}.`;
  if (by === 'release') return `Money held for calls that got no bill leaves no room in ${budget}.`;
  return `The next call might have passed ${budget}.`;
}

interface AdmissionOptions {
  budget: SharedBudget;
  /** Its cost counts against the budget. */
  isMetered: boolean;
  isStopping(): boolean;
  /** Awaited before each wait, so that a reload meanwhile loses no reply that has been paid for. */
  save(): Promise<void> | undefined;
}

/** Reserves each of a run's calls from the shared budget. Call `settle` after the run's last call. */
export function admissionFor(run: Run, { budget, isMetered, isStopping, save }: AdmissionOptions) {
  const { state, log } = run;
  let open: { reservation: Reservation; before: Used; from: number; isCapped?: boolean } | undefined;

  const used = (): Used =>
    isMetered ? { cost: totalCost(state.ledger), held: state.ledger.held } : { cost: 0, held: 0 };

  /** Settles the last call. True if the experiment's budget cut its reply short, so that the run cannot be scored. */
  function settle(): boolean {
    if (!open) return false;
    const { reservation, before, from, isCapped = false } = open;
    open = undefined;
    const events = log.slice(from);
    const wasRateLimited = events.some((event) => 'failure' in event && event.failure.cause === 'rate-limit');
    const { cost, held } = used();
    reservation.settle({ cost: cost - before.cost, held: held - before.held }, wasRateLimited);
    return isCapped && events.some((event) => event.type === 'model-replied' && event.cutOff);
  }

  async function enter(claim: CostRange) {
    if (settle()) throw new Halted('cut-reply');
    await save();
    const reservation = await budget.reserve(isMetered ? claim : { most: 0, least: 0 });
    if (typeof reservation === 'string') throw new Halted(isStopping() ? 'stop' : reservation);
    open = { reservation, before: used(), from: log.length };
    if (isStopping()) throw new Halted('stop');
    return open;
  }

  const admission: Admission = {
    async turn(wanted) {
      const costAt = (cap?: number) => reservationFor(run, wanted, cap).reserved.cost ?? 0;
      const most = costAt();
      const entered = await enter({ most, least: costAt(MIN_OUTPUT_TOKENS) });
      if (!isMetered || !state.price || entered.reservation.reserved === most) return undefined;
      entered.isCapped = true;
      return affordableOutput(entered.reservation.reserved, wanted.input.ceiling, state.price) - OUTPUT_MARGIN;
    },
    async tools(calls) {
      const most = sumOf(calls, ({ tool }) => toolCost(state, tool));
      await enter({ most, least: most });
    },
    async support(most) {
      await enter({ most, least: most });
    },
  };
  return { admission, settle };
}
