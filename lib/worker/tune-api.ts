import { nanoid } from 'nanoid';
import { placeOf, runsIn, type Trial } from '../analysis/experiment/experiment';
import { resultOf } from '../analysis/result';
import { createTimeline } from '../analysis/timeline';
import { headlineOf } from '../analysis/verdict';
import { InputError } from '../core/errors';
import { stringifyJson } from '../core/json';
import { LIMITS, tooLarge } from '../core/limits';
import { readCases } from '../formats/experiment/cases-table';
import { experimentCsv, runRecordsOf } from '../formats/experiment/export';
import { applyVariant } from '../formats/experiment/variant';
import type { ScenarioInput } from '../formats/scenario-schema';
import type { Problem } from '../formats/validation/problems';
import { decodeText } from '../formats/validation/validate';
import { setupOf } from '../runner/experiment/plan';
import { type ExperimentReview, reviewExperiment } from '../runner/experiment/review';
import { loadRigs, reopenRun } from '../runner/experiment/run-experiment';
import { loadExperiment, runIdOf } from '../storage/experiments';
import { loadRun } from '../storage/run-log';
import { environment } from './environment';
import { createExperimentSession, type ExperimentSession, type ExperimentSource, planOf } from './experiment-session';
import { problemsIn } from './inspect';
import { keepAside } from './log-api';

let running:
  | { session: ExperimentSession; stop: AbortController; abort: AbortController; ended: Promise<void> }
  | undefined;
let isPreparing = false;
/** The one that was last run or looked at, which may exist nowhere else if storage has failed. */
let latest: ExperimentSession | undefined;

async function load(id: string) {
  const found = await loadExperiment(id);
  if (!found) throw new InputError('That experiment has been deleted.');
  return found;
}

async function sessionOf(id: string): Promise<ExperimentSession> {
  if (running?.session.record.id === id) return running.session;
  if (latest?.record.id === id) return latest;
  const { experiment, trials } = await load(id);
  latest = createExperimentSession(experiment, await planOf(experiment), trials);
  return latest;
}

async function launch(create: () => Promise<ExperimentSession>): Promise<string> {
  if (running || isPreparing) throw new InputError('An experiment is running. Stop it, or wait for it to end.');
  isPreparing = true;
  try {
    const session = await create();
    const go = await session.prepare();
    const [stop, abort] = [new AbortController(), new AbortController()];
    running = { session, stop, abort, ended: go(stop.signal, abort.signal) };
    return session.record.id;
  } finally {
    isPreparing = false;
  }
}

export const tuneApi = {
  readCases,

  /** The scenario with one of its variants applied for good. */
  adopt(input: ScenarioInput, index: number): ScenarioInput {
    const { variants = [] } = input;
    return { ...applyVariant(input, variants[index] ?? { name: '' }).input, variants: variants.toSpliced(index, 1) };
  },

  async textOf(file: File): Promise<string> {
    if (file.size > LIMITS.scenarioBytes) throw tooLarge(file.name, LIMITS.scenarioBytes);
    return decodeText(await file.arrayBuffer(), file.name);
  },

  async check(source: ExperimentSource): Promise<{ problems: Problem[]; review?: ExperimentReview }> {
    try {
      return { problems: [], review: await reviewExperiment(await planOf(source)) };
    } catch (error) {
      return { problems: problemsIn(error) };
    }
  },

  /** Resolves with its id once it is under way. `ended` must follow. */
  start: (source: ExperimentSource) =>
    launch(async () => {
      const plan = await planOf(source);
      const progress = { runs: runsIn(plan), done: 0, headline: '' };
      return createExperimentSession({ ...source, ...progress, id: nanoid(), startedAt: Date.now() }, plan, new Map());
    }),

  /** Goes on from storage, where another tab may have got further. Only the budget can differ from before. */
  resume: (id: string, budgetUsd: number | undefined) =>
    launch(async () => {
      const { experiment, trials } = await load(id);
      const record =
        budgetUsd === undefined ? experiment : { ...experiment, input: { ...experiment.input, budgetUsd } };
      return createExperimentSession(record, await planOf(record), trials);
    }),

  async ended(): Promise<void> {
    try {
      await running?.ended;
    } finally {
      latest = running?.session;
      running = undefined;
    }
  },

  stop: (dropsCalls: boolean) => (dropsCalls ? running?.abort : running?.stop)?.abort(),

  view: async (id: string, showsHoldout: boolean) => (await sessionOf(id)).view(showsHoldout),

  async trialsIn(id: string, cell: { variant: number; case: number }): Promise<(Trial & { repeat: number })[]> {
    const { plan, trials } = await sessionOf(id);
    return [...trials.values()]
      .map((trial) => ({ ...trial, ...placeOf(plan, trial.index) }))
      .filter((trial) => trial.variant === cell.variant && trial.case === cell.case)
      .sort((one, other) => one.repeat - other.repeat);
  },

  /** Undefined for a run that has no log: one that never began, or a simulated one that the budget cut short. */
  async openRun(id: string, index: number) {
    const { plan, trials } = await sessionOf(id);
    const { variant } = setupOf(plan, index);
    const runId = runIdOf(id, index);
    const stored = variant.simulated ? undefined : await loadRun(runId);
    if (variant.simulated ? trials.get(index)?.outcome === 'error' : !stored) return undefined;
    const run = await reopenRun(plan, await loadRigs(plan, environment), index, stored?.events);
    keepAside(runId, run.log);
    const timeline = createTimeline();
    for (const event of run.log) timeline.push(event);
    const headline = trials.get(index)?.outcome === 'error' ? 'It did not finish.' : headlineOf(resultOf(run));
    return { id: runId, rows: timeline.rows, headline };
  },

  async exportAs(id: string, format: 'csv' | 'json', showsHoldout: boolean): Promise<Blob> {
    const { plan, trials, view } = await sessionOf(id);
    const runs = runRecordsOf(plan, [...trials.values()], showsHoldout);
    if (format === 'csv') return new Blob([experimentCsv(runs)], { type: 'text/csv' });
    const { experiment, report } = view(showsHoldout);
    const startedAt = new Date(experiment.startedAt).toISOString();
    const whole = { version: 1, startedAt, scenario: experiment.input, ...report, runs };
    return new Blob([stringifyJson(whole, null, 2)], { type: 'application/json' });
  },
};
