import { proxy } from 'comlink';
import { create } from 'zustand';
import type { AuditRow } from '../../audit/audit';
import type { FileMessage } from '../../audit/importers';
import { type Limits, standardLimits } from '../../audit/suggest';
import { type Mark, markOfOutcome, type Stop } from '../../audit/totals';
import { errorMessage } from '../../core/errors';
import { clip, formatList, plural } from '../../core/format';
import { forgetLogs, keepLogs, loadAudit, saveAudit } from '../storage/audit';
import { describeStorageError, type SavedAudit } from '../storage/database';
import type { AuditApi } from '../worker/audit-worker';
import { showCases } from './cases';
import { openImported, openNew } from './documents';
import { engine, superviseWorker } from './engine';
import { announce, tryOrReport, warn } from './notices';
import { catalog, HOME, screenAddress, showScreen } from './page';

interface AuditState extends SavedAudit {
  /** What was saved has been read. */
  isReady: boolean;
  /** Each log's files: one, or a session and its sub-agents. */
  logs: File[][];
  /** Chosen when the first runs are read: money, if any has a price. */
  view?: 'money' | 'runs' | 'across';
  runs: AuditRow[];
  /** For each run, under the limits as they were last judged. */
  stops: (Stop | null)[];
  /** For each run: the user's mark, or else the log's own. */
  marks: (Mark | undefined)[];
  messages: FileMessage[];
  reading?: { name: string; share: number };
  /** Shares of work done, while there is any. */
  judging?: number;
  suggesting?: number;
  /** Why the limits cannot be used. */
  invalid?: string;
  /** The index of the run that is open. */
  opened?: number;
  /** The step to show it at. */
  openedAt?: number;
  /** The guard that the chart is of. */
  charted: string;
}

const NO_RUNS = { logs: [], runs: [], stops: [], marks: [], messages: [], opened: undefined };

export const useAudit = create<AuditState>(() => ({
  ...NO_RUNS,
  isReady: false,
  limits: {},
  given: {},
  pasted: '',
  charted: 'max-steps',
}));
const { getState, setState } = useAudit;

/** A worker of its own, so that a long log never holds up a run in the Playground. */
const auditWorker = superviseWorker<AuditApi>('audit');
export const auditor = auditWorker.api;

/** The same run keeps its mark under any file name, and another run of the same id does not get it. */
const markKey = ({ id, steps, tokens }: AuditRow) => `${steps}/${tokens}/${id}`;

function resolveMarks(runs: AuditRow[], given: SavedAudit['given']): (Mark | undefined)[] {
  return runs.map((run) => {
    const mark = given[markKey(run)];
    return mark === undefined ? markOfOutcome(run.outcome) : (mark ?? undefined);
  });
}

const warnUnsaved = (what: string) => (error: unknown) =>
  warn(`${describeStorageError(error)} ${what} will be gone after a reload.`);

function change(changes: Partial<AuditState>): void {
  setState(changes);
  const { limits, given, pasted, pricedAs } = getState();
  saveAudit({ limits, given, pasted, pricedAs }).catch(warnUnsaved('Marks and limits'));
}

async function judge(): Promise<void> {
  const { limits } = getState();
  const whileCurrent = (changes: Partial<AuditState>) => getState().limits === limits && setState(changes);
  try {
    const stops = await auditor().judge(
      limits,
      proxy((judging) => whileCurrent({ judging })),
    );
    if (stops) whileCurrent({ stops, judging: undefined, invalid: undefined });
  } catch (error) {
    whileCurrent({ judging: undefined, invalid: errorMessage(error) });
  }
}

export function setLimits(limits: Limits, charted = getState().charted): void {
  change({ limits, charted });
  void judge();
}

export function setMark(index: number, mark: Mark | undefined): void {
  const { runs, given } = getState();
  const run = runs[index];
  const next = run ? { ...given, [markKey(run)]: mark ?? null } : given;
  change({ given: next, marks: resolveMarks(runs, next) });
}

/** Marks good every run that has no mark and that no limit stops. */
export function markRestGood(): void {
  const { runs, stops, marks, given } = getState();
  const rest = runs.filter((_, index) => !marks[index] && !stops[index]);
  const give = (next: SavedAudit['given']) => change({ given: next, marks: resolveMarks(getState().runs, next) });
  give({ ...given, ...Object.fromEntries(rest.map((run) => [markKey(run), 'good' as const])) });
  announce(`Marked ${plural(rest.length, 'run')} good.`, { label: 'Undo', run: () => give(given) });
}

export const setPasted = (pasted: string) => change({ pasted });
export const dismissMessages = () => setState({ messages: [] });

/** An open run has an entry in the browser's history, so that Back returns to the list. */
export function openRun(opened: number | undefined, openedAt?: number): void {
  if (opened !== undefined) history.pushState({ auditRun: opened }, '', screenAddress('audit'));
  else if (history.state?.auditRun !== undefined) history.back();
  setState({ opened, openedAt });
}

export function followHistory(): void {
  const index = history.state?.auditRun;
  setState(({ runs }) => ({ opened: runs[index] ? index : undefined }));
}

/** The files whose runs were added. */
async function readFiles(files: File[]): Promise<File[]> {
  const say = (more: FileMessage[]) => setState(({ messages }) => ({ messages: [...messages, ...more] }));
  const found: AuditRow[] = [];
  function onRuns(reading: AuditState['reading'], from: number, runs: AuditRow[]): void {
    found.length = from;
    for (const run of runs) found.push(run);
    setState({ reading });
  }
  onRuns({ name: files[0]?.name ?? '', share: 0 }, 0, []);
  try {
    const { limits, invalid, pricedAs } = getState();
    const { messages, used } = await auditor().read(
      files.map((file) => [file.name, file]),
      invalid ? {} : limits,
      pricedAs,
      proxy(onRuns),
    );
    await judge();
    const runs = getState().runs.concat(found);
    const read = used.map((log) => log.flatMap((index) => files[index] ?? []));
    say(messages);
    setState({ runs, logs: getState().logs.concat(read), marks: resolveMarks(runs, getState().given) });
    if (!getState().view && runs.length > 0) setState({ view: runs.some(({ costUsd }) => costUsd) ? 'money' : 'runs' });
    return read.flat();
  } catch (error) {
    say([{ kind: 'problem', message: errorMessage(error) }]);
    return [];
  } finally {
    setState({ reading: undefined });
  }
}

let queue: Promise<unknown> = Promise.resolve();

/** Batches are read one after another, however they arrive. A cancel drops the rest of its batch. */
export function addLogs(files: File[], areKept = false): Promise<boolean> {
  const added = queue.then(async () => {
    if (getState().runs.length === 0) setState({ messages: [] });
    const read = files.length > 0 ? await readFiles(files) : [];
    if (!areKept) await keepLogs(read).catch(warnUnsaved(read.length > 1 ? 'These logs' : (read[0]?.name ?? '')));
    return read.length > 0;
  });
  queue = added;
  return added;
}

export async function addPasted(): Promise<void> {
  if (await addLogs([new File([getState().pasted], 'Pasted log')])) setPasted('');
}

export function addSample(): Promise<void> {
  return tryOrReport(async () => addLogs([new File([await auditor().sample()], 'Sample log')]));
}

async function readAgain(logs: File[][]): Promise<void> {
  await auditor().clear();
  setState({ ...NO_RUNS, judging: undefined });
  await addLogs(logs.flat(), true);
}

/** Removes one log, or all. The rest are read again, since a call that they share with it was counted only once. */
export function removeLogs(only?: File[]): Promise<void> {
  return tryOrReport(async () => {
    await auditor().cancel('read');
    await queue;
    const { logs } = getState();
    const removed = logs.filter((log) => !only || log === only);
    if (removed.length === 0) return;
    const kept = logs.filter((log) => !removed.includes(log));
    setState({ logs: kept, ...(kept.length === 0 && { view: undefined }) });
    await forgetLogs();
    await keepLogs(kept.flat()).catch(warnUnsaved('The other logs'));
    await readAgain(kept);
    const what = only?.[0] ? clip(only[0].name, 80) : plural(removed.length, 'log');
    announce(`Removed ${what}.`, { label: 'Undo', run: () => void addLogs(removed.flat()) });
  });
}

/** A run is priced as it is read, so the logs are read again. */
export function setPricedAs(pricedAs: string): Promise<void> {
  return tryOrReport(async () => {
    change({ pricedAs });
    await queue;
    // With a first price, there is money to show.
    if (!getState().runs.some(({ costUsd }) => costUsd)) setState({ view: undefined });
    await readAgain(getState().logs);
  });
}

export function suggest(): Promise<void> {
  return tryOrReport(async () => {
    const before = getState().limits;
    setState({ suggesting: 0 });
    const report = proxy((suggesting: number) => getState().suggesting !== undefined && setState({ suggesting }));
    const limits = await auditor()
      .suggest(getState().marks, report)
      .finally(() => setState({ suggesting: undefined }));
    if (!limits) return;
    setLimits({ ...standardLimits(catalog().guards), ...limits });
    const { runs, marks } = getState();
    const unpriced = runs.filter(({ costUsd }, index) => marks[index] === 'good' && costUsd === null);
    const names = formatList(unpriced.slice(0, 3).map(({ id }) => clip(id, 40)));
    const leftOut =
      unpriced.length === 0
        ? ''
        : limits.budget?.on
          ? ` The budget leaves out ${plural(unpriced.length, 'good run')} with no known price${unpriced.length > 3 ? ', such as' : ':'} ${names}.`
          : ' To get a budget too, choose a price for the runs that have none.';
    announce(`These limits stop no run that is marked good.${leftOut}`, {
      label: 'Undo',
      run: () => setLimits(before),
    });
  });
}

export function tryFix(index: number): Promise<void> {
  return tryOrReport(async () => {
    const { runLog, changes } = await auditor().rehearse(index, getState().limits);
    await openImported(await engine().readFile(new File([runLog], 'The run')));
    showScreen(HOME);
    const fitted = changes.length > 0 ? ` To fit a scenario, ${formatList(changes)}.` : '';
    announce(
      `This is the recorded run: open a step and choose Fork from here. The mock only repeats its calls, so try a new prompt on a real model. The budget includes the recorded steps.${fitted}`,
    );
  });
}

/** Opens Tune with a case for each run that is not marked as bad. */
export function makeCases(): Promise<void> {
  const { runs, marks, reading } = getState();
  if (reading) return Promise.resolve();
  const indexes = [...runs.keys()].filter((index) => marks[index] !== 'bad');
  const name = 'the runs, to make cases';
  // A report of progress may arrive after the result.
  const onProgress = (share: number) => getState().reading && setState({ reading: { name, share } });
  setState({ reading: { name, share: 0 } });
  return tryOrReport(async () => {
    const made = await auditor()
      .makeCases(indexes, proxy(onProgress))
      .finally(() => setState({ reading: undefined }));
    if (!made) return;
    await openNew({ input: made.input, foreign: true, edited: true });
    await showCases();
    const bad = runs.length - indexes.length;
    announce([...made.notes, ...(bad > 0 ? [`Left out ${plural(bad, 'run')} marked as bad.`] : [])].join(' '));
  });
}

let hasStarted = false;

// The logs were in the old worker, so the screen reads them again.
auditWorker.onRestart(() => {
  hasStarted = false;
  setState({ ...NO_RUNS, isReady: false, invalid: undefined });
});

/** Brings back the logs, marks and limits of the last visit. */
export async function startAudit(): Promise<void> {
  if (hasStarted) return;
  hasStarted = true;
  const { saved, files = [], isDamaged } = (await loadAudit().catch(() => undefined)) ?? {};
  if (isDamaged) warn('The marks and limits saved in this browser are damaged, so they start afresh.');
  setState({ ...saved, limits: { ...standardLimits(catalog().guards), ...saved?.limits } });
  // This finds out whether the saved limits are valid, before any log is read under them.
  if (saved) await judge();
  void addLogs(files, true).then(followHistory);
  setState({ isReady: true });
}
