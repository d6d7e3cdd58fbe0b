import { formatUsd } from '../core/format';
import type { Ledger } from '../core/ledger';
import { MIN_OUTPUT_TOKENS, OUTPUT_MARGIN } from '../core/model';
import { affordableOutput, type Nanos } from '../core/money';
import { sumOf } from '../core/sum';
import type { Admission } from '../engine/drive';
import { reservationFor } from '../engine/model-turn';
import type { Run } from '../engine/run';
import { toolCost } from '../engine/state';

interface CostRange {
  /** The most that the call can cost. */
  most: Nanos;
  /** The least that it can be sent for, with its reply capped. */
  least: Nanos;
}

interface Reservation {
  reserved: Nanos;
  /** Frees the reservation and its slot, and records what the call really cost. */
  settle(used: Used, wasRateLimited: boolean): void;
}

type Used = Pick<Ledger, 'cost' | 'held'>;

/** Why a call was refused: it needs more `budget`, or it would fit after a `release` of held money. */
type Refusal = 'budget' | 'release';

type SharedBudget = ReturnType<typeof createSharedBudget>;

/**
 * Every paid call of an experiment goes through here, in the order of asking. It reserves each call's worst case until
 * the bill comes, so calls under way can never pass the budget together. Nobody reserves anything while waiting.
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

  const used = (): Used => (isMetered ? { cost: state.ledger.cost, held: state.ledger.held } : { cost: 0, held: 0 });

  /** Settles the last call. True if the experiment's budget cut its reply short, so that the run cannot be scored. */
  function settle(): boolean {
    if (!open) return false;
    const { reservation, before, from, isCapped = false } = open;
    open = undefined;
    const events = log.slice(from);
    const wasRateLimited = events.some(
      (event) => event.type === 'model-failed' && event.failure.cause === 'rate-limit',
    );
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
  };
  return { admission, settle };
}
