import { InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import type { ScenarioInput } from '../../scenario/schema';
import type { Spending, Trial } from '../../tune/experiment';
import { type Plan, planExperiment } from '../../tune/plan';
import type { Proposal } from '../../tune/propose/outcome';
import { planProposal } from '../../tune/propose/plan';
import { runProposal } from '../../tune/propose/run-proposal';
import type { Report } from '../../tune/report';
import { readResults } from '../../tune/results';
import { missingKeys, reviewExperiment } from '../../tune/review';
import { prepareVariants, runExperiment } from '../../tune/run-experiment';
import { createSilenceWatch } from '../../tune/silence';
import { describeStorageError, type StoredExperiment } from '../storage/database';
import { RUNNING_ELSEWHERE } from '../storage/experiment-lock';
import { runIdOf, saveExperiment, storedRunsOf } from '../storage/experiments';
import { loadRun } from '../storage/run-log';
import { RunMovedOn } from '../storage/runs';
import { environment, loadLiveParts } from './environment';
import { createRunSaver } from './run-saver';

const SAVE_EVERY_MS = 500;

export interface ExperimentSource {
  input: ScenarioInput;
  /** Somebody else's, so the side-effect levels that it claims for real tools are not trusted. */
  foreign?: boolean;
  /** It searches for better wording, in place of comparing the variants. */
  proposes?: boolean;
}

export interface ExperimentView {
  experiment: StoredExperiment;
  report: Report;
  proposal?: Proposal;
  budgetUsd: number;
  /** How many runs that ended in an error can be resumed, by what they wait for. */
  awaiting: Record<NonNullable<Trial['awaits']>, number>;
  /** Some runs are still to be made, or can be resumed after an error. */
  canGoOn: boolean;
  /** A larger budget would let some runs go on. */
  canRaise: boolean;
  /** Which server its runs are waiting for, once that has been a while. */
  silence?: string;
  isRunningElsewhere?: boolean;
  /** Why it could not be saved. */
  unsaved?: string;
}

export const planOf = ({ input, foreign, proposes }: ExperimentSource): Promise<Plan> =>
  (proposes ? planProposal : planExperiment)(input, foreign ? { accepted: [] } : undefined);

export type ExperimentSession = ReturnType<typeof createExperimentSession>;

/** One experiment in the worker: its results so far, and the running and saving of the rest. */
export function createExperimentSession(
  record: StoredExperiment & ExperimentSource,
  plan: Plan,
  trials: Map<number, Trial>,
  unfinished: readonly Spending[] = [],
) {
  const { id } = record;
  /** What each run has spent so far, finished or not. */
  const spending = new Map([...trials.values(), ...unfinished].map((each) => [each.index, each]));
  const silence = createSilenceWatch();
  let fresh: Trial[] = [];
  let unsaved: string | undefined;

  function view(showsHoldout: boolean): ExperimentView {
    const all = [...trials.values()];
    const { report, proposal, runs, done } = readResults(plan, all, showsHoldout, [...spending.values()]);
    const count = (wanted: Trial['awaits']) => all.filter(({ awaits }) => awaits === wanted).length;
    const progress = { runs, done, headline: report.headline };
    const awaiting = { budget: count('budget'), release: count('release'), provider: count('provider') };
    const canGoOn = progress.done < progress.runs || all.some(({ awaits }) => awaits);
    // A run with a status was stopped by a budget of its own.
    const canRaise = all.some(({ awaits, status }) => awaits === 'budget' || (awaits === 'release' && !status));
    const experiment = { ...record, ...progress };
    const { budgetUsd } = plan;
    return {
      experiment,
      report,
      proposal,
      budgetUsd,
      awaiting,
      canGoOn,
      canRaise,
      silence: silence.describe(),
      unsaved,
    };
  }

  async function save(): Promise<void> {
    const batch = fresh;
    fresh = [];
    record.savedAt = Date.now();
    try {
      await saveExperiment(view(false).experiment, batch);
      unsaved = undefined;
    } catch (error) {
      fresh = [...batch, ...fresh];
      unsaved = describeStorageError(error);
    }
  }

  /** The logs of the real runs that are to go on. Without them, what they have spent would be spent again. */
  async function loadStartedLogs(isDone: (index: number) => boolean): Promise<Map<number, RunEvent[]>> {
    const begun = new Map<number, RunEvent[]>();
    const isNew = trials.size === 0 && unsaved !== undefined;
    for (const index of isNew ? [] : await storedRunsOf(id)) {
      const found = isDone(index) ? undefined : await loadRun(runIdOf(id, index));
      if (found) begun.set(index, found.events);
    }
    return begun;
  }

  /** Throws if a key or a download is missing. Otherwise gives the function that runs the rest of the experiment. */
  async function prepare(releasesHeld: boolean): Promise<(stop: AbortSignal, abort: AbortSignal) => Promise<void>> {
    const review = await reviewExperiment(plan, environment.startSandbox);
    const [keyless] = missingKeys(review, environment.keyFor);
    if (keyless) throw new InputError(`Enter a key for ${keyless} first.`);
    record.hadKey = Object.fromEntries(review.origins.map((origin) => [origin, !!environment.keyFor(origin)]));
    const variants = await prepareVariants(plan, environment);
    for (const prepared of variants) await loadLiveParts(prepared);
    await save();
    const isDone = (index: number) => trials.has(index) && !trials.get(index)?.awaits;
    const begun = await loadStartedLogs(isDone);
    for (const { index, cost, held = 0 } of trials.values()) {
      const isLost = cost + held > 0 && !begun.has(index) && !plan.variants[index % plan.variants.length]?.isRepeatable;
      if (!isDone(index) && !isLost) trials.delete(index);
    }

    return async (stop, abort) => {
      const timer = setInterval(() => fresh.length > 0 && save(), SAVE_EVERY_MS);
      try {
        await (plan.proposal ? runProposal : runExperiment)(plan, variants, {
          stop,
          abort,
          begun,
          releasesHeld,
          silence,
          onSpending: (spent) => spending.set(spent.index, spent),
          done: [...trials.values()],
          onTrial(trial) {
            trials.set(trial.index, trial);
            spending.set(trial.index, trial);
            fresh.push(trial);
          },
          keep(index, run, input) {
            const known = begun.get(index)?.length ?? 0;
            const stored = { id: runIdOf(id, index), experiment: id, input, startedAt: Date.now() };
            return createRunSaver(run, stored, known, known);
          },
        });
      } catch (error) {
        throw error instanceof RunMovedOn ? new InputError(RUNNING_ELSEWHERE) : error;
      } finally {
        clearInterval(timer);
        await save();
      }
    };
  }

  return { record, plan, trials, view, prepare, isSaved: () => unsaved === undefined };
}
