import { formatUsd } from '../core/format';
import { MIN_OUTPUT_TOKENS, OUTPUT_MARGIN } from '../core/model';
import { affordableOutput } from '../core/money';
import { sumOf } from '../core/sum';
import type { Admission } from '../engine/drive';
import { reservationFor } from '../engine/model-turn';
import type { Run } from '../engine/run';
import { costOfCall } from '../engine/state';
import type { Claim, Gate, Pass, Used } from './gate';

/** The experiment ended a run's drive. What the run had done so far stands. */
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

interface Terms {
  gate: Gate;
  /** Its cost counts against the budget. */
  isMetered: boolean;
  isStopping(): boolean;
  /** Awaited before each wait, so that a reload meanwhile loses no reply that has been paid for. */
  save(): Promise<void> | undefined;
}

/** Takes one run's calls through the gate. `settle` must follow its last one. */
export function admissionFor(run: Run, { gate, isMetered, isStopping, save }: Terms) {
  const { state, log } = run;
  let open: { pass: Pass; before: Used; from: number; isCapped?: boolean } | undefined;

  const used = (): Used => (isMetered ? { cost: state.ledger.cost, held: state.ledger.held } : { cost: 0, held: 0 });

  /** True when the reply ran into a cap that only the experiment had set, which spoils the run. */
  function settle(): boolean {
    if (!open) return false;
    const { pass, before, from, isCapped = false } = open;
    open = undefined;
    const events = log.slice(from);
    const wasRateLimited = events.some(
      (event) => event.type === 'model-failed' && event.failure.cause === 'rate-limit',
    );
    const { cost, held } = used();
    pass.leave({ cost: cost - before.cost, held: held - before.held }, wasRateLimited);
    return isCapped && events.some((event) => event.type === 'model-replied' && event.cutOff);
  }

  async function enter(claim: Claim) {
    if (settle()) throw new Halted('cut-reply');
    await save();
    const pass = await gate.enter(isMetered ? claim : { most: 0, least: 0 });
    if (typeof pass === 'string') throw new Halted(isStopping() ? 'stop' : pass);
    open = { pass, before: used(), from: log.length };
    if (isStopping()) throw new Halted('stop');
    return open;
  }

  const admission: Admission = {
    async turn(wanted) {
      const costAt = (cap?: number) => reservationFor(run, wanted, cap).reserved.cost ?? 0;
      const most = costAt();
      const entered = await enter({ most, least: costAt(MIN_OUTPUT_TOKENS) });
      if (!isMetered || !state.price || entered.pass.reserved === most) return undefined;
      entered.isCapped = true;
      return affordableOutput(entered.pass.reserved, wanted.input.ceiling, state.price) - OUTPUT_MARGIN;
    },
    async tools(calls) {
      const most = sumOf(calls, ({ tool }) => costOfCall(state, tool));
      await enter({ most, least: most });
    },
  };
  return { admission, settle };
}
