import { stringifyJson } from '../../core/json';
import { waitKey } from '../../engine/wait-key';
import type { Answer, Wait } from '../../engine/waits';
import { isSimulated } from '../../scenario/real-parts';
import type { Pace } from '../worker/protocol';
import { currentDraft, guardsDiffer, requireFinished, updateDraft } from './draft';
import { engine } from './engine';
import { announce, attempt, dismissNotice } from './notices';
import { oneAtATime } from './one-at-a-time';
import { openDialog, showPane } from './page';
import { forgetRun, SPEEDS, type Speed, useRun } from './run';
import { remember } from './tab';

/** Quick enough to feel like a runaway, and slow enough to watch. */
const UNGUARDED_STEP_MS = 25;

/** Where the run is to pause. It outlasts a wait, so that answering while stepping does not set the run loose. */
let until: number | undefined;

const pace = (): Pace => ({ stepMs: SPEEDS[useRun.getState().speed], until });

function source() {
  const draft = currentDraft();
  requireFinished(draft, 'before running');
  return { input: draft.input, lesson: draft.lesson };
}

function begin(start: (from: ReturnType<typeof source>) => Promise<void>): Promise<void> {
  return attempt(async () => {
    // A second press would start a second run, and with a real model pay for both.
    if (useRun.getState().starting) return;
    const from = source();
    dismissNotice();
    showPane('run');
    useRun.setState({ starting: true, guardsOff: undefined });
    try {
      await start(from);
      if (currentDraft().unsent) updateDraft({ unsent: undefined });
      useRun.setState({ ranInput: from.input });
    } finally {
      useRun.setState({ starting: false });
    }
  });
}

type Start = (from: ReturnType<typeof source>, pace: Pace) => Promise<void>;

/** Starts a run, once whatever is real in somebody else's scenario has been confirmed. */
export function launch(start: Start, steps?: number): void {
  const { foreign, input } = currentDraft();
  if (foreign && !isSimulated(input)) {
    openDialog({ is: 'confirm-live', proceed: () => launch(start, steps) });
    return;
  }
  until = steps;
  void begin((from) => start(from, pace()));
}

const startRun = (steps: number | undefined) => launch((from, at) => engine().start(from, at), steps);

/** Goes on with a paused run, or starts a new one: to its end, or for a number of steps. */
export function advance(steps?: number): void {
  const { summary } = useRun.getState();
  if (summary?.activity !== 'paused' || summary.viewOnly) {
    startRun(steps);
    return;
  }
  until = steps && summary.steps + steps;
  if (summary.simulated || !needsFork()) void attempt(() => engine().go(summary.id, pace()));
  else launch((from, at) => engine().fork(summary.id, from, { step: summary.steps + 1, results: [] }, at), until);
}

export function haveLimitsMoved(): boolean {
  return guardsDiffer(currentDraft().input, useRun.getState().ranInput);
}

/** A real run cannot be made again, so other limits, another model or other tools come into force through a fork. */
function needsFork(): boolean {
  const { input } = currentDraft();
  const { ranInput } = useRun.getState();
  const differs = (part: 'model' | 'tools') => stringifyJson(input[part]) !== stringifyJson(ranInput?.[part]);
  return haveLimitsMoved() || differs('model') || differs('tools');
}

export const runAfresh = () => startRun(undefined);

export function runWithoutGuards(): void {
  until = undefined;
  void begin((from) => engine().startWithoutGuards(from, Math.min(pace().stepMs, UNGUARDED_STEP_MS)));
}

export function pause(runId: string): void {
  until = 0;
  void attempt(() => engine().go(runId, pace()));
}

export const stop = () => attempt(() => engine().stop());

export function resume(runId: string, releasesHeld = false): void {
  until = undefined;
  remember('driving', runId);
  if (needsFork()) launch((from, at) => engine().resumeAs(runId, from, at, releasesHeld));
  else void attempt(() => engine().resume(runId, pace(), releasesHeld));
}

export function answer(runId: string, wait: Wait, given: Answer): Promise<void> {
  // An approved call can be under way before the page hears that the run is going again.
  remember('driving', runId);
  return attempt(() => engine().answer(runId, waitKey(wait), given, pace()));
}

export async function closeRun(): Promise<void> {
  until = undefined;
  if (useRun.getState().summary || useRun.getState().starting) await engine().close();
  forgetRun();
}

export async function reset(): Promise<void> {
  await closeRun();
  updateDraft({ runId: undefined });
}

export function setSpeed(speed: Speed): void {
  useRun.setState({ speed });
  void engine().setStepMs(SPEEDS[speed]);
}

export const rejudge = oneAtATime(async () => {
  const { summary } = useRun.getState();
  // While a fork is being prepared, a new limit is for the fork.
  if (!summary || currentDraft().fork?.runId === summary.id) return;
  if (!summary.simulated && !summary.viewOnly && summary.activity !== 'ended' && until !== 0) {
    // It must not go on spending under limits that are no longer the ones on screen.
    pause(summary.id);
    announce('The run pauses after this step. Continue goes on under the new limits.');
  }
  const { input, lesson } = currentDraft();
  await attempt(async () => {
    const judgement = await engine().rejudge({ input, lesson }, pace().stepMs);
    // A limit that is half typed is shown as a problem beside its field, and the verdict stays as it is.
    if (judgement === 'invalid') return;
    useRun.setState(judgement ? { judgement } : { ranInput: input });
  });
});
