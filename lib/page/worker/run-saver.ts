import type { Charge } from '../../core/events';
import { splitCharge } from '../../core/ledger';
import { toUsd } from '../../core/money';
import type { Run } from '../../engine/run';
import { openWaits } from '../../engine/waits';
import { spentUsd } from '../../run/summary';
import { usesHostedModel } from '../../scenario/real-parts';
import { describeStorageError, type Spend, type StoredRun } from '../storage/database';
import { appendEvents, RunMovedOn } from '../storage/runs';

export type RunRecord = Omit<StoredRun, 'status' | 'steps' | 'costUsd' | 'heldUsd' | 'supportUsd'>;

interface RunSaver {
  /** Resolves once all of the log so far is stored, or has failed to be. Rejects only with `RunMovedOn`. */
  save(): Promise<void>;
  /** Why the latest save failed. The next one tries those events again. */
  readonly failure: string | undefined;
}

/** `stored`: how much of the log is in storage already. `spentFrom`: the first event that this browser paid for. */
export function createRunSaver(run: Run, record: RunRecord, stored: number, spentFrom: number): RunSaver {
  const { log, state } = run;
  // Once the run has moved on in another tab, this stays rejected, so nothing more is written.
  let queue = Promise.resolve();
  let failure: string | undefined;

  /** A call's reservation is entered as held when it is sent, and corrected when its bill comes. */
  function spendIn(from: number): Map<number, Spend> {
    const entries = new Map<number, Spend>();
    const { model: own, supportModel = own } = record.input;
    const enter = (index: number, model: typeof own, charge: Charge | undefined) => {
      if (!usesHostedModel({ model })) return;
      const { cost, held } = charge ? splitCharge(charge) : { cost: 0, held: 0 };
      entries.set(index, {
        at: Date.now(),
        model: model?.id ?? '',
        usd: cost === null ? null : toUsd(cost),
        heldUsd: toUsd(held),
      });
    };
    for (let index = Math.max(from, spentFrom); index < log.length; index++) {
      const event = log[index];
      if (event?.type === 'model-called') enter(index, own, event.reserved);
      if (event?.type === 'model-replied' || event?.type === 'model-failed') enter(index - 1, own, event.charge);
      if (event?.type === 'support-called') enter(index, supportModel, event.reserved);
      if (event?.type === 'support-replied' || event?.type === 'support-failed') {
        // A call that the budget refused was never entered.
        if (log[index - 1]?.type === 'support-called') enter(index - 1, supportModel, event.charge);
      }
    }
    return entries;
  }

  async function write(): Promise<void> {
    const events = log.slice(stored);
    if (events.length === 0) return;
    const status = state.ended?.status ?? (openWaits(state).length > 0 ? 'needs-input' : 'unfinished');
    // If this is the last save, the call that is under way never gets a bill.
    const underWay = state.phase.is === 'calling' && run.ports.model.live ? state.phase.called.reserved.cost : 0;
    const heldUsd = toUsd(state.ledger.held + (underWay ?? 0) + (state.support.calling?.reserved.cost ?? 0));
    const supportUsd = toUsd(state.ledger.support);
    try {
      await appendEvents(
        { ...record, status, steps: state.steps, costUsd: spentUsd(state.ledger), heldUsd, supportUsd },
        stored,
        events,
        spendIn(stored),
      );
      stored += events.length;
      failure = undefined;
    } catch (error) {
      if (error instanceof RunMovedOn) throw error;
      failure = describeStorageError(error);
    }
  }

  return {
    save() {
      queue = queue.then(write);
      return queue;
    },
    get failure() {
      return failure;
    },
  };
}
