import { nanoid } from 'nanoid';
import { InputError } from '../../core/errors';
import { clip } from '../../core/format';
import { isSameJson, stringifyJson } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { summariseRun } from '../../run/summary';
import { timelineRows } from '../../run/timeline';
import { browserModelOf } from '../../scenario/real-parts';
import { readFileText } from '../../scenario/text';
import type { Problem } from '../../scenario/validation/problems';
import { previewCases } from '../../tune/cases-table';
import { locateRun, runsIn, type Trial } from '../../tune/experiment';
import { experimentCsv, toRunRecords } from '../../tune/export';
import { mixedVariants, modelFingerprints, withEditedModels } from '../../tune/model-changes';
import { planRun } from '../../tune/plan';
import { withRewrites } from '../../tune/propose/plan';
import { readResults } from '../../tune/results';
import { type ExperimentReview, reviewExperiment } from '../../tune/review';
import { prepareVariants, reopenRun } from '../../tune/run-experiment';
import { adoptVariant } from '../../tune/variant';
import { isLocked, lockExperiment } from '../storage/experiment-lock';
import { lastSavedAt, loadExperiment, runIdOf, storedRunsOf, storedSpending } from '../storage/experiments';
import { loadRun } from '../storage/run-log';
import { environment } from './environment';
import {
  createExperimentSession,
  type ExperimentSession,
  type ExperimentSource,
  type ExperimentView,
  planOf,
} from './experiment-session';
import { problemsIn } from './inspect';
import { keepAside } from './log-api';

let running:
  | { session: ExperimentSession; stop: AbortController; abort: AbortController; ended: Promise<void> }
  | undefined;
/** The experiment that this tab is preparing or running. */
let lockedHere: string | undefined;
/** The one that was last run or looked at, which may exist nowhere else if storage has failed. */
let latest: { session: ExperimentSession; isRunningElsewhere: boolean } | undefined;

/** As it is stored. `source` takes the place of the scenario that it ran. */
async function load(id: string, source?: ExperimentSource): Promise<ExperimentSession> {
  const found = await loadExperiment(id);
  if (!found) throw new InputError('That experiment has been deleted.');
  const { trials } = found;
  const record = { ...found.experiment, ...source };
  const open = (await storedRunsOf(id)).filter((index) => !trials.has(index) || trials.get(index)?.awaits);
  return createExperimentSession(record, await planOf(record), trials, await storedSpending(id, open));
}

/** Another tab may be running it, or may have since it was read. */
async function isOutdated({ session, isRunningElsewhere }: NonNullable<typeof latest>): Promise<boolean> {
  const { id, savedAt } = session.record;
  if (!session.isSaved()) return false;
  return isRunningElsewhere || (await lastSavedAt(id).catch(() => savedAt)) !== savedAt;
}

async function current(id: string): Promise<NonNullable<typeof latest>> {
  if (running?.session.record.id === id) return { session: running.session, isRunningElsewhere: false };
  if (latest?.session.record.id === id && !(await isOutdated(latest))) return latest;
  const isRunningElsewhere = lockedHere !== id && (await isLocked(id));
  latest = { isRunningElsewhere, session: await load(id) };
  return latest;
}

const sessionOf = async (id: string) => (await current(id)).session;

async function launch(id: string, create: () => Promise<ExperimentSession>, releasesHeld = false): Promise<string> {
  if (lockedHere) throw new InputError('An experiment is running. Stop it, or wait for it to end.');
  lockedHere = id;
  let unlock = () => {};
  try {
    unlock = await lockExperiment(id);
    const session = await create();
    const go = await session.prepare(releasesHeld);
    const [stop, abort] = [new AbortController(), new AbortController()];
    running = { session, stop, abort, ended: go(stop.signal, abort.signal).finally(unlock) };
    return id;
  } catch (error) {
    unlock();
    lockedHere = undefined;
    throw error;
  }
}

export const tuneApi = {
  previewCases,
  adopt: adoptVariant,

  textOf: (file: File) => readFileText(file, LIMITS.scenarioBytes),

  async check(source: ExperimentSource): Promise<{ problems: Problem[]; review?: ExperimentReview }> {
    try {
      return { problems: [], review: await reviewExperiment(await planOf(source), environment.startSandbox) };
    } catch (error) {
      return { problems: problemsIn(error) };
    }
  },

  /** Resolves with its id once it is under way. `ended` must follow. */
  start(source: ExperimentSource): Promise<string> {
    const id = nanoid();
    return launch(id, async () => {
      const plan = await planOf(source);
      const progress = { runs: runsIn(plan), done: 0, headline: '' };
      return createExperimentSession({ ...source, ...progress, id, startedAt: Date.now() }, plan, new Map());
    });
  },

  /** What an experiment would go on with: the scenario that it ran, with any model that has been corrected since. */
  async resumption(id: string, edited: ExperimentSource): Promise<{ source: ExperimentSource; note?: string }> {
    const { record, plan, trials } = await sessionOf(id);
    const ran = { input: record.input, foreign: record.foreign, proposes: record.proposes };
    const source = { ...ran, input: withEditedModels(ran.input, edited.input), foreign: ran.foreign || edited.foreign };
    if (isSameJson(source.input, ran.input)) return { source: ran };
    const [mixed] = mixedVariants(await planOf(source), modelFingerprints(plan), [...trials.values()]);
    if (mixed === undefined) return { source, note: 'It goes on with the model as you have now set it.' };
    const why = `“${clip(mixed, 60)}” has results from the earlier model, so it goes on with that one.`;
    return { source: ran, note: `${why} To use the new one, run the experiment afresh.` };
  },

  /** Goes on from storage, where another tab may have got further. */
  resume: (id: string, source: ExperimentSource, releasesHeld: boolean) =>
    launch(id, () => load(id, source), releasesHeld),

  async ended(): Promise<void> {
    try {
      await running?.ended;
    } finally {
      latest = running && { session: running.session, isRunningElsewhere: false };
      running = undefined;
      lockedHere = undefined;
    }
  },

  stop: (dropsCalls: boolean) => (dropsCalls ? running?.abort : running?.stop)?.abort(),

  async view(id: string, showsHoldout: boolean): Promise<ExperimentView> {
    const { session, isRunningElsewhere } = await current(id);
    return { ...session.view(showsHoldout), isRunningElsewhere };
  },

  async trialsIn(id: string, cell: { variant: number; case: number }): Promise<(Trial & { repeat: number })[]> {
    const { plan, trials } = await sessionOf(id);
    const all = [...trials.values()];
    const variant = readResults(plan, all, false).columns[cell.variant];
    return all
      .map((trial) => ({ ...trial, ...locateRun(plan, trial.index) }))
      .filter((trial) => trial.index < runsIn(plan) && trial.variant === variant && trial.case === cell.case)
      .sort((one, other) => one.repeat - other.repeat);
  },

  /** Undefined for a run that has no log: one that never began, or a simulated one that the budget cut short. */
  async openRun(id: string, index: number) {
    const { plan: planned, trials } = await sessionOf(id);
    const plan = withRewrites(planned, trials);
    const { variant, own } = planRun(plan, index);
    const runId = runIdOf(id, index);
    const stored = variant.isRepeatable ? undefined : await loadRun(runId);
    if (variant.isRepeatable ? trials.get(index)?.outcome === 'error' : !stored) return undefined;
    const run = await reopenRun(plan, await prepareVariants(plan, environment), index, stored?.events);
    keepAside(runId, run.log, { ...variant.scenario, ...own });
    const headline = trials.get(index)?.outcome === 'error' ? 'It did not finish.' : summariseRun(run).headline;
    return { id: runId, rows: timelineRows(run.log), headline, inBrowser: !!browserModelOf(variant.scenario) };
  },

  async exportAs(id: string, format: 'csv' | 'json', showsHoldout: boolean): Promise<Blob> {
    const { plan, trials, view } = await sessionOf(id);
    const results = readResults(plan, [...trials.values()], false);
    const runs = toRunRecords(results.design, results.trials, showsHoldout);
    if (format === 'csv') return new Blob([experimentCsv(runs)], { type: 'text/csv' });
    const { experiment, report, proposal } = view(showsHoldout);
    const startedAt = new Date(experiment.startedAt).toISOString();
    const whole = { version: 1, startedAt, scenario: experiment.input, ...report, proposal, runs };
    return new Blob([stringifyJson(whole, null, 2)], { type: 'application/json' });
  },
};
