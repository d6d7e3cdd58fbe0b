// The run controller. The run on screen is always in one status, which decides what a person can do with it.

import { create } from 'zustand';
import { isSameJson } from '../../core/json';
import { waitKey } from '../../engine/wait-key';
import type { Answer, Wait } from '../../engine/waits';
import type { EffectRow, Row } from '../../run/timeline-rows';
import { browserModelIds, isFreeToRun, realToolsOf } from '../../scenario/real-parts';
import type { ScenarioInput } from '../../scenario/schema';
import { ONLY_ON_COMMAND_LINE } from '../../tools/mcp/program';
import type {
  Activity,
  GuardsOff,
  Judgement,
  Pace,
  RunProgress,
  RunUpdate,
  Tail,
  WorkerMessage,
} from '../worker/protocol';
import type { RunSource } from '../worker/run-api';
import { currentDraft, guardsDiffer, requireFinished, updateDraft } from './draft';
import { engine, engineWorker } from './engine';
import { announce, dismissNotice, report, tryOrReport } from './notices';
import { oneAtATime } from './one-at-a-time';
import { openDialog, showPane } from './page';
import { requireModels } from './require-models';
import { recall, remember, warnBeforeLeaving } from './tab';

/** How long a simulated step stays on screen before the next. */
export const SPEEDS = { '½×': 1400, '1×': 650, '4×': 160, Instant: 0 } as const;
export type Speed = keyof typeof SPEEDS;

/** Quick enough to feel like a runaway, and slow enough to watch. */
const UNGUARDED_STEP_MS = 25;

/** `starting`: the worker is loading what a new run needs. `read-only`: it is somebody else's real run. */
type RunStatus = 'empty' | 'starting' | Activity | 'read-only';
type Command = 'start' | 'continue' | 'pause' | 'stop';

const COMMANDS: Record<RunStatus, Command[]> = {
  empty: ['start'],
  starting: [],
  running: ['pause', 'stop'],
  paused: ['continue', 'stop'],
  waiting: ['stop'],
  ended: ['start'],
  'read-only': ['start'],
};

export const allows = (status: RunStatus, command: Command) => COMMANDS[status].includes(command);

interface ShownRun {
  summary?: RunProgress;
  rows: Row[];
  effects: EffectRow[];
  /** The scenario as it was when it ran. */
  ranInput?: ScenarioInput;
  guardsOff?: GuardsOff;
  /** What edited limits would have done to a real run, which cannot be made again. */
  judgement?: Judgement;
}

interface RunState extends ShownRun {
  status: RunStatus;
  speed: Speed;
  /** The step after which it pauses. It outlasts a wait, so an answer during Step does not let the run go on. */
  pauseAfter?: number;
}

const NO_RUN: ShownRun = {
  summary: undefined,
  rows: [],
  effects: [],
  ranInput: undefined,
  guardsOff: undefined,
  judgement: undefined,
};

export const useRun = create<RunState>(() => ({ ...NO_RUN, status: 'empty', speed: '1×' }));
const { getState, setState } = useRun;

warnBeforeLeaving(() => {
  const { summary } = getState();
  return summary?.activity === 'running' && !summary.simulated;
});

function reportedStatus(summary: RunProgress | undefined): RunStatus {
  if (!summary) return 'empty';
  return summary.viewOnly ? 'read-only' : summary.activity;
}

/** The status follows the summary, except that only `startRun` ends `starting`. */
function show(change: Partial<ShownRun>): void {
  const { status, summary } = { ...getState(), ...change };
  setState({ ...change, status: status === 'starting' ? status : reportedStatus(summary) });
}

// What the worker reports

/** Updates are drawn once a frame. */
const undrawn: RunUpdate[] = [];

function withTail<Item>(list: Item[], { from, items }: Tail<Item>): Item[] {
  return from === list.length && items.length === 0 ? list : list.slice(0, from).concat(items);
}

function drawUpdates(): void {
  const summary = undrawn.at(-1)?.summary;
  if (!summary) return;
  let { rows, effects, judgement } = getState();
  for (const update of undrawn.splice(0)) {
    rows = withTail(rows, update.rows);
    effects = withTail(effects, update.effects);
    if (update.number === 0) judgement = undefined;
  }
  show({ summary, rows, effects, judgement });
  if (summary.id !== currentDraft().runId) updateDraft({ runId: summary.id });
}

function queueUpdate(update: RunUpdate): void {
  const isRunning = update.summary.activity === 'running';
  if (isRunning) remember('driving', update.summary.id);
  const isFirstInFrame = undrawn.push(update) === 1;
  // A hidden tab gets no frames, so a run's start and its halts do not wait for one.
  if (update.number === 0 || !isRunning) drawUpdates();
  else if (isFirstInFrame) requestAnimationFrame(drawUpdates);
}

/** Shows the outcome of a simulation made again. It is not saved yet, so the old id stays for a reload to open. */
function showVerdict(next: RunProgress): void {
  drawUpdates();
  const { summary } = getState();
  if (summary) show({ summary: { ...next, id: summary.id } });
}

export function receive(message: WorkerMessage): void {
  if (message.kind === 'update') queueUpdate(message.update);
  else if (message.kind === 'verdict') showVerdict(message.summary);
  else if (message.kind === 'guards-off') setState({ guardsOff: message.guardsOff });
  else report(engineWorker.explain(message.message));
}

// Opening and closing

export async function reopenRun(id: string): Promise<void> {
  await tryOrReport(async () => {
    const opened = await engine().open(id, id === recall('driving'));
    if (opened) setState({ ranInput: opened.input });
  });
}

/** Shows the run that came with the link or file that the worker has just read. */
export async function openImportedRun(ranInput: ScenarioInput): Promise<void> {
  await engine().showImportedRun();
  setState({ ranInput });
}

/** Takes the run off the screen without telling the worker, which may have crashed. */
export function clearRun(): void {
  undrawn.length = 0;
  show(NO_RUN);
}

export async function closeRun(): Promise<void> {
  setState({ pauseAfter: undefined });
  if (getState().status !== 'empty') await engine().close();
  clearRun();
}

export async function reset(): Promise<void> {
  await closeRun();
  updateDraft({ runId: undefined });
}

// Commands

const pace = (): Pace => ({ stepMs: SPEEDS[getState().speed], until: getState().pauseAfter });

/** Has the worker put a new run on screen. A real model or tool from somebody else's scenario is confirmed first. */
export function startRun(request: (source: RunSource, pace: Pace) => Promise<void>, pauseAfter?: number): void {
  // A second press would start a second run, and with a real model pay for both.
  if (getState().status === 'starting') return;
  const draft = currentDraft();
  const { input, lesson } = draft;
  if (realToolsOf(input).some(({ command }) => command)) {
    announce(`This scenario has a stdio MCP server. ${ONLY_ON_COMMAND_LINE}`);
    return;
  }
  if (draft.foreign && !isFreeToRun(input)) {
    openDialog({ is: 'confirm-live', proceed: () => startRun(request, pauseAfter) });
    return;
  }
  void tryOrReport(async () => {
    requireFinished(draft, 'before running');
    if (!(await requireModels(browserModelIds(input), () => startRun(request, pauseAfter)))) return;
    if (getState().status === 'starting') return;
    dismissNotice();
    showPane('run');
    setState({ status: 'starting', pauseAfter, guardsOff: undefined });
    try {
      await request({ input, lesson }, pace());
      if (currentDraft().unsent) updateDraft({ unsent: undefined });
      setState({ ranInput: input });
    } finally {
      setState(({ summary }) => ({ status: reportedStatus(summary) }));
    }
  });
}

const startNew = (source: RunSource, pace: Pace) => engine().start(source, pace);

export const runAfresh = () => startRun(startNew);

export function runWithoutGuards(): void {
  startRun((source, { stepMs }) => engine().startWithoutGuards(source, Math.min(stepMs, UNGUARDED_STEP_MS)));
}

export const haveLimitsMoved = () => guardsDiffer(currentDraft().input, getState().ranInput);

/** A real run cannot be made again, so other limits, another model or other tools come into force through a fork. */
function needsFork(): boolean {
  const { input } = currentDraft();
  const { ranInput } = getState();
  const differs = (part: 'model' | 'supportModel' | 'tools') => !isSameJson(input[part], ranInput?.[part]);
  return haveLimitsMoved() || differs('model') || differs('supportModel') || differs('tools');
}

function runUntil(runId: string, pauseAfter: number | undefined): void {
  setState({ pauseAfter });
  void tryOrReport(() => engine().go(runId, pace()));
}

/** Run, Continue and Step: starts a run or continues a paused one, to its end or for a number of steps. */
export function advance(steps?: number): void {
  const { status, summary } = getState();
  if (allows(status, 'start')) startRun(startNew, steps);
  if (!summary || !allows(status, 'continue')) return;
  const pauseAfter = steps && summary.steps + steps;
  const point = { step: summary.steps + 1, results: [] };
  if (summary.simulated || !needsFork()) runUntil(summary.id, pauseAfter);
  else startRun((source, pace) => engine().fork(summary.id, source, point, pace), pauseAfter);
}

export function pause(): void {
  const { summary } = getState();
  if (summary) runUntil(summary.id, 0);
}

export const stop = () => tryOrReport(() => engine().stop());

export function resume(runId: string, releasesHeld = false): void {
  setState({ pauseAfter: undefined });
  remember('driving', runId);
  if (needsFork()) startRun((source, pace) => engine().resumeAs(runId, source, pace, releasesHeld));
  else void tryOrReport(() => engine().resume(runId, pace(), releasesHeld));
}

export function answer(runId: string, wait: Wait, given: Answer): Promise<void> {
  // An approved call can be under way before the page hears that the run is going again.
  remember('driving', runId);
  return tryOrReport(() => engine().answer(runId, waitKey(wait), given, pace()));
}

/** Replies to the answer at `step`, and goes on. False if the run did not take the reply. */
export async function sendReply(runId: string, step: number, text: string): Promise<boolean> {
  if (!(await engine().reply(runId, step, text).catch(report))) return false;
  setState({ guardsOff: undefined });
  advance();
  return true;
}

export function setSpeed(speed: Speed): void {
  setState({ speed });
  void engine().setStepMs(SPEEDS[speed]);
}

/** Applies the draft's limits to the run on screen: a simulated run is made again, and a real one is judged. */
export const applyLimits = oneAtATime(async () => {
  const { summary, pauseAfter } = getState();
  const { input, lesson, fork } = currentDraft();
  // While a fork is being prepared, a new limit is for the fork.
  if (!summary || fork?.runId === summary.id) return;
  if (!summary.simulated && allows(reportedStatus(summary), 'stop') && pauseAfter !== 0) {
    // It must not go on spending under limits that are no longer the ones on screen.
    pause();
    announce('The run pauses after this step. Continue goes on under the new limits.');
  }
  const judgement = await engine().rejudge({ input, lesson }, pace().stepMs);
  // A limit that is half typed is shown as a problem beside its field, and the verdict stays as it is.
  if (judgement !== 'invalid') setState(judgement ? { judgement } : { ranInput: input });
});
