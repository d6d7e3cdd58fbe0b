import { create } from 'zustand';
import type { StoredExperiment } from '../storage/database';
import { deleteExperiment, listExperiments } from '../storage/experiments';
import type { ExperimentSource, ExperimentView } from '../worker/experiment-session';
import { openNew } from './documents';
import { currentDraft, replaceInput, updateDraft, useDraft } from './draft';
import { engine, engineWorker } from './engine';
import { announce, dismissNotice, report, tryOrReport } from './notices';
import { oneAtATime } from './one-at-a-time';
import { openDialog } from './page';
import { requireModels } from './require-models';
import { refreshSpend } from './spend';
import { warnBeforeLeaving } from './tab';

const REFRESH_MS = 250;
const OTHER_TAB_MS = 1000;

export interface Cell {
  variant: number;
  case: number;
}

interface TuneState {
  /** The experiment whose results are on screen. */
  view?: ExperimentView;
  showsHoldout: boolean;
  /** The cell whose runs are on screen, in place of the results. */
  cell?: Cell;
  /** An earlier experiment, shown beside it. */
  earlier?: ExperimentView;
  /** No `id` while it is being prepared. */
  running?: { id?: string; isLive: boolean; isStopping?: boolean };
  history: StoredExperiment[];
  /** The one that shows on a narrow screen. */
  pane: 'design' | 'results';
  part: 'agent' | 'cases' | 'variants';
  /** Tune is being opened to show new cases. */
  opensAtCases?: boolean;
}

export const useTune = create<TuneState>(() => ({
  showsHoldout: false,
  history: [],
  pane: 'design',
  part: 'variants',
}));

warnBeforeLeaving(() => useTune.getState().running?.isLive === true);

let api: ReturnType<ReturnType<typeof engine>['tune']> | undefined;

engineWorker.onRestart(() => {
  api = undefined;
});

/** The worker's part of Tune, which it loads on first use. */
export function tuner() {
  api ??= engine().tune();
  return api;
}

const shownId = () => useDraft.getState().draft?.experimentId;

/** Without storage there is no history, and the failed saves are announced where they happen. */
const refreshHistory = async () => useTune.setState({ history: await listExperiments().catch(() => []) });

async function loadView(id: string | undefined): Promise<ExperimentView | undefined> {
  try {
    return id ? await (await tuner()).view(id, useTune.getState().showsHoldout) : undefined;
  } catch (error) {
    // One that was deleted in another tab is simply gone.
    if ((await listExperiments().catch(() => [])).some((kept) => kept.id === id)) report(error);
    return undefined;
  }
}

const refreshView = oneAtATime(async () => {
  const id = shownId();
  const view = await loadView(id);
  if (id === shownId()) useTune.setState({ view });
});

/** Brings the screen in line with the experiment that the draft points to. */
export function followDraft(): void {
  if (useTune.getState().view?.experiment.id !== shownId())
    useTune.setState({ view: undefined, cell: undefined, earlier: undefined, showsHoldout: false });
  const { input, lesson } = useDraft.getState().draft ?? {};
  // With no results yet, the design pane shows first, except for an example that has no variants.
  const isBeingSetUp = !shownId() && (!lesson || !!input?.variants?.length);
  useTune.setState({ pane: isBeingSetUp ? 'design' : 'results' });
  refreshView();
  void refreshHistory();
}

/** Keeps up with an experiment that another tab is running, or may take up. Returns a way to stop. */
export function followOtherTab(): () => void {
  const timer = setInterval(refreshView, OTHER_TAB_MS);
  return () => {
    clearInterval(timer);
    void refreshHistory();
  };
}

export const showExperiment = (experimentId: string | undefined) => updateDraft({ experimentId });

export function showHoldout(showsHoldout: boolean): void {
  useTune.setState({ showsHoldout });
  refreshView();
}

async function runToEnd(launch: () => Promise<string>, isLive: boolean): Promise<void> {
  if (useTune.getState().running) return;
  dismissNotice();
  useTune.setState({ running: { isLive }, cell: undefined });
  const timer = setInterval(refreshView, REFRESH_MS);
  await tryOrReport(async () => {
    const id = await launch();
    useTune.setState({ running: { id, isLive }, pane: 'results' });
    showExperiment(id);
    await (await tuner()).ended();
  });
  clearInterval(timer);
  const id = shownId();
  // Together, so that the results never show as stopped short for a moment.
  const view = await loadView(id);
  useTune.setState({ view, running: undefined });
  refreshSpend();
  await refreshHistory();
}

/** Whatever is real is confirmed each time, with its hosts, prices and worst case, whoever wrote the scenario. */
function confirmThenRun(source: ExperimentSource, launch: () => Promise<string>): Promise<void> {
  return tryOrReport(async () => {
    const { review } = await (await tuner()).check(source);
    const ids = review?.browserModels ?? [];
    if (!(await requireModels(ids, () => void confirmThenRun(source, launch)))) return;
    if (review?.live.length)
      openDialog({ is: 'tune', view: 'confirm', review, proceed: () => void runToEnd(launch, true) });
    else await runToEnd(launch, ids.length > 0);
  });
}

function start(proposes: boolean): Promise<void> {
  const { input, foreign } = currentDraft();
  const source = { input, foreign, proposes };
  return confirmThenRun(source, async () => (await tuner()).start(source));
}

export const startExperiment = () => start(false);
export const startProposal = () => start(true);

export async function planResume(id: string) {
  const { input, foreign } = currentDraft();
  return (await tuner()).resumption(id, { input, foreign });
}

export function resumeExperiment(id: string, budgetUsd?: number, releasesHeld = false): Promise<void> {
  return tryOrReport(async () => {
    const { input, ...rest } = (await planResume(id)).source;
    const source = { input: budgetUsd === undefined ? input : { ...input, budgetUsd }, ...rest };
    await confirmThenRun(source, async () => (await tuner()).resume(id, source, releasesHeld));
  });
}

/** The first press lets calls under way finish. The second aborts them. */
export async function stopExperiment(): Promise<void> {
  const { running } = useTune.getState();
  if (!running) return;
  useTune.setState({ running: { ...running, isStopping: true } });
  await (await tuner()).stop(running.isStopping ?? false);
}

export function adoptVariant(index: number): Promise<void> {
  return tryOrReport(async () => {
    const { id, input } = currentDraft();
    replaceInput(await (await tuner()).adopt(input, index));
    const undo = () => currentDraft().id === id && updateDraft({ input });
    announce(`The scenario now has the changes of “${input.variants?.[index]?.name}”.`, { label: 'Undo', run: undo });
  });
}

export function compareWith(id: string | undefined): Promise<void> {
  return tryOrReport(async () => useTune.setState({ earlier: id ? await (await tuner()).view(id, false) : undefined }));
}

/** As a scenario of its own, so that the one on screen is not lost. */
export function restoreExperiment({ id, input, foreign }: StoredExperiment): Promise<void> {
  return tryOrReport(() => openNew({ input, foreign, edited: true, experimentId: id }));
}

export function removeExperiment(id: string): Promise<void> {
  return tryOrReport(async () => {
    await deleteExperiment(id);
    if (id === shownId()) showExperiment(undefined);
    if (id === useTune.getState().earlier?.experiment.id) useTune.setState({ earlier: undefined });
    await refreshHistory();
  });
}
