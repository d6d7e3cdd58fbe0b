import { InputError } from '../core/errors';
import type { ModelFailure, RunEvent } from '../core/events';
import { isSameJson } from '../core/json';
import { toNanos, toUsd } from '../core/money';
import { sumOf } from '../core/sum';
import { drive } from '../engine/drive';
import { type Run, recordInterruptedCalls } from '../engine/run';
import { pendingEnding } from '../engine/state';
import type { SupportControls } from '../engine/support';
import { canResume, releaseHeld, resume } from '../engine/waits';
import { serverName } from '../models/providers/hosts';
import { resumedLog } from '../run/fork';
import {
  type Environment,
  openScenario,
  type PreparedScenario,
  prepareScenario,
  type RunOptions,
} from '../run/prepare';
import { createSharedBudget } from '../run/shared-budget';
import { createYielder } from '../run/time-slice';
import { browserModelOf } from '../scenario/real-parts';
import { realModelOf, type ScenarioInput } from '../scenario/schema';
import { withSupportAsModel } from '../scenario/support';
import { admissionFor, describeHalt, Halted } from './budget';
import { runIndexes, runsIn, type Shard, type Spending, type Trial } from './experiment';
import { recallImprovised, sharingImprovised } from './improvised';
import { isMetered, type Plan, planRun } from './plan';
import type { SilenceWatch } from './silence';
import { errorTrial, findProviderFailure, judgeTrial, respondBy, spendingOf } from './trial';

/** Opens a run of an experiment, new or begun. A call that was cut off may have been billed, so it is logged first. */
function openExperimentRun(prepared: PreparedScenario, options: RunOptions, releasesHeld: boolean): Run {
  const run = openScenario(prepared, options);
  const { state, log } = run;
  recordInterruptedCalls(run);
  if (state.ended ? !canResume(state) : pendingEnding(state.agent)) return run;
  if (releasesHeld && state.ledger.held + state.ledger.heldTokens > 0) releaseHeld(run);
  if (isSameJson(state.price, prepared.price)) return run;
  // The user has changed the model since the run began, and a log takes another price only through a fork.
  const scenario = { ...prepared.scenario, model: { ...prepared.scenario.model, price: state.price ?? undefined } };
  return openScenario(prepared, { ...options, prefix: resumedLog({ scenario, log }, prepared) });
}

const CONCURRENCY = 4;

/** After one of these, more runs of the variant would only fail in the same way. */
const PERMANENT_FAILURES: ModelFailure['cause'][] = [
  'bad-key',
  'browser-barred',
  'cors',
  'unreachable',
  'unknown-model',
  'quota',
];

interface RunSaver {
  /** Stores the log so far. */
  save(): Promise<void>;
  readonly failure: string | undefined;
}

export interface ExperimentOptions {
  /** A trial takes the place of any earlier one with its index. */
  onTrial(trial: Trial): void;
  /** What a real run has spent so far, until its trial comes. */
  onSpending?(spending: Spending): void;
  /** No more calls are started. Those under way are seen through, so that nothing paid for is lost. */
  stop?: AbortSignal;
  /** Calls under way are dropped too. */
  abort?: AbortSignal;
  /** A shard gets its share of the budget, so that all shards together keep to it. */
  shard?: Shard;
  /** Makes these runs alone, on the whole budget. */
  only?: readonly number[];
  /** Called in place of driving and judging a run. It gives undefined if it was cancelled. */
  perform?(index: number, run: Run, controls: SupportControls): Promise<Trial | undefined>;
  /** Adds to a trial from its run. */
  annotate?(trial: Trial, run: Run): Trial;
  concurrency?: number;
  /** To go on from: the runs that are done, and the logs of real runs that are not. */
  done?: readonly Trial[];
  begun?: ReadonlyMap<number, RunEvent[]>;
  /** Money that those runs reserved for calls that never got a bill no longer counts against a budget. */
  releasesHeld?: boolean;
  /** Times how long each server has gone without answering. */
  silence?: SilenceWatch;
  /** Gives a real run somewhere to be saved, which it is before each of its calls. */
  keep?(index: number, run: Run, input: ScenarioInput): RunSaver;
}

export const prepareVariants = (plan: Plan, environment: Environment): Promise<PreparedScenario[]> =>
  Promise.all(plan.variants.map(({ scenario }) => prepareScenario(scenario, environment)));

function prepareRun(plan: Plan, variants: readonly PreparedScenario[], index: number): PreparedScenario {
  const { place, own } = planRun(plan, index);
  const prepared = variants[place.variant];
  if (!prepared) throw new InputError('The experiment has no such run.');
  return { ...prepared, scenario: { ...prepared.scenario, ...own } };
}

/** Opens a run as it was left: from its log if it is real, and else by making it again. */
export async function reopenRun(
  plan: Plan,
  variants: readonly PreparedScenario[],
  index: number,
  log?: RunEvent[],
): Promise<Run> {
  const prepared = prepareRun(plan, variants, index);
  const run = openScenario(prepared, { prefix: log });
  if (!planRun(plan, index).variant.isRepeatable) return run;
  await drive(run, { respond: respondBy(plan.approvals, prepared.scenario) });
  return run;
}

/** Runs what is left of an experiment, and reports each run as it ends. A run that is stopped is not reported. */
export async function runExperiment(
  plan: Plan,
  variants: readonly PreparedScenario[],
  options: ExperimentOptions,
): Promise<void> {
  const { onTrial, onSpending, stop, abort, shard, keep, silence, releasesHeld = false } = options;
  const { done = [], begun = new Map<number, RunEvent[]>(), only, perform, annotate = (trial) => trial } = options;
  const indexes = runIndexes(plan, shard);
  const budget = Math.floor(toNanos(plan.budgetUsd) * (indexes.length / runsIn(plan)));
  const unfinished = [...begun].map(([index, prefix]) =>
    spendingOf(index, openExperimentRun(prepareRun(plan, variants, index), { prefix }, releasesHeld)),
  );
  for (const spending of unfinished) onSpending?.(spending);
  if (releasesHeld)
    for (const { held, ...trial } of done) if (held) onTrial({ ...trial, released: (trial.released ?? 0) + held });
  const metered = [...done, ...unfinished].filter(({ index }) => isMetered(plan, index));
  const before = {
    cost: sumOf(metered, ({ cost }) => cost),
    held: releasesHeld ? 0 : sumOf(metered, ({ held = 0 }) => held),
  };
  // Simulated runs never wait for anything, and one at a time they meet the budget at the same call every time.
  // A model in the page answers one call at a time, and would read each run's history anew at every step.
  const isOneAtATime =
    plan.variants.every(({ isRepeatable }) => isRepeatable) ||
    variants.some(({ scenario }) => browserModelOf(scenario));
  const concurrency = isOneAtATime ? 1 : (options.concurrency ?? CONCURRENCY);
  const sharedBudget = createSharedBudget(budget, concurrency, before);
  const improvised = recallImprovised(done, begun.values());
  const failedVariants = new Map<number, string>();
  /** The variants whose model has replied. */
  const answering = new Set<number>();
  const faults: unknown[] = [];
  const isStopping = () => faults.length > 0 || stop?.aborted === true || abort?.aborted === true;

  async function runOne(index: number): Promise<Trial | undefined> {
    const { place, variant, own: setup } = planRun(plan, index);
    const prepared = prepareRun(plan, variants, index);
    const environment = {
      ...prepared.environment,
      async beforeLiveCall() {
        await save();
        // The call could not be saved, so a resumed experiment would know nothing of it or its cost.
        if (saver?.failure && isStopping()) throw new Halted('stop');
      },
      whyUnsaved: () => saver?.failure,
    };
    const model = realModelOf(prepared.scenario);
    const server = model && serverName(model);
    const supportModel = realModelOf(withSupportAsModel(prepared.scenario) ?? prepared.scenario);
    const startWait = () => server && silence?.start(index, server);
    function onEvent({ type }: RunEvent): void {
      if (type === 'model-called') startWait();
      else if (type === 'support-called' && supportModel) silence?.start(index, serverName(supportModel));
      else silence?.end(index);
      if (type === 'model-replied') answering.add(place.variant);
    }
    const run: Run = openExperimentRun(
      { ...prepared, environment },
      { prefix: begun.get(index), append: onEvent },
      releasesHeld,
    );
    if (!variant.isRepeatable) run.ports.tools = sharingImprovised(run.ports.tools, improvised);
    const saver = variant.isRepeatable ? undefined : keep?.(index, run, { ...variant.input, ...setup });

    function save(): Promise<void> | undefined {
      // A run that never got to a call has nothing to keep.
      if (variant.isRepeatable || !run.log.some(({ type }) => type === 'model-called' || type === 'support-called'))
        return undefined;
      onSpending?.(spendingOf(index, run));
      return saver?.save();
    }

    const earlierFailure = failedVariants.get(place.variant);
    const { admission, settle } = admissionFor(run, {
      budget: sharedBudget,
      isMetered: isMetered(plan, index),
      isStopping,
      save,
    });
    const controls = {
      admission,
      signal: abort,
      onDelta: server ? startWait : undefined,
      respond: respondBy(plan.approvals, prepared.scenario),
    };
    try {
      if (earlierFailure) return errorTrial(index, run, earlierFailure, 'provider');
      if (perform) return await perform(index, run, { admission, signal: abort ?? new AbortController().signal });
      // A call that failed or was cut off earlier is closed first, with no new turn, and then tried again.
      if (run.state.failures.length > 0) await drive(run, { ...controls, shouldPause: () => true });
      if (canResume(run.state)) resume(run);
      await drive(run, controls);
      const wasCutByBudget = settle();
      if (wasCutByBudget) throw new Halted('cut-reply');
      if (run.state.ended?.status === 'cancelled') return undefined;
      const failure = findProviderFailure(run);
      const hangs = failure?.cause === 'timeout' && !answering.has(place.variant);
      if (failure && (hangs || PERMANENT_FAILURES.includes(failure.cause)))
        failedVariants.set(place.variant, failure.message);
      return annotate(judgeTrial(index, run, setup.expect), run);
    } catch (error) {
      if (!(error instanceof Halted)) throw error;
      if (error.by === 'stop') return undefined;
      return errorTrial(
        index,
        run,
        describeHalt(error, toUsd(budget)),
        error.by === 'cut-reply' ? undefined : error.by,
      );
    } finally {
      settle();
      silence?.end(index);
      run.ports.tools.close?.();
      await save();
    }
  }

  const finished = new Set(done.map(({ index }) => index));
  const queue = (only ?? indexes).filter((index) => !finished.has(index)).values();
  const yieldIfDue = createYielder();

  async function work(): Promise<void> {
    for (const index of queue) {
      if (isStopping()) return;
      const trial = await runOne(index);
      if (trial) onTrial(trial);
      await yieldIfDue();
    }
  }

  await Promise.all(Array.from({ length: concurrency }, () => work().catch((fault) => faults.push(fault))));
  if (faults.length > 0) throw faults[0];
}
