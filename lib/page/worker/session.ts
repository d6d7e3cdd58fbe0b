import { errorMessage, InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import { drive } from '../../engine/drive';
import { type Run, recordInterruptedCalls } from '../../engine/run';
import { pendingEnding, takesReply } from '../../engine/state';
import { waitKey } from '../../engine/wait-key';
import { type Answer, addUserMessage, answer, openWaits, type Respond, releaseHeld, resume } from '../../engine/waits';
import { type Environment, openScenario, type PreparedScenario } from '../../run/prepare';
import { RunMovedOn } from '../storage/runs';
import { loadLiveParts } from './environment';
import type { Pace, WorkerMessage } from './protocol';
import { createRunFeed } from './run-feed';
import { createRunSaver, type RunRecord } from './run-saver';

const UPDATE_MS = 40;
/** A run that is made again within this time goes from one verdict to the next, with no steps streaming between. */
const REMAKE_QUIET_MS = 250;

/** Messages share a port with the replies to the page's calls, so the page gets both in the order they were sent. */
export const send = (message: WorkerMessage) => postMessage(message);

export interface SessionOptions {
  prepared: PreparedScenario;
  record: RunRecord;
  prefix?: RunEvent[];
  /** The prefix came from storage, so it need not be stored again. */
  stored?: boolean;
  /** It is a stored simulation, made again under other limits. */
  remade?: boolean;
  /** False in an embedded page, which leaves nothing behind. */
  saves: boolean;
  /** Another tab has continued this run. */
  onMovedOn(): void;
}

export type Session = ReturnType<typeof createSession>;

/** The run on screen: it is driven at the page's pace, saved as it goes, and reported in batches. */
export function createSession({ prepared, record, prefix, stored, remade, saves, onMovedOn }: SessionOptions) {
  const environment: Environment = { ...prepared.environment, beforeLiveCall: save, whyUnsaved: () => saver.failure };
  const run: Run = openScenario({ ...prepared, environment }, { prefix });
  const feed = createRunFeed(run, prepared.scenario);
  const known = prefix?.length ?? 0;
  const saver = createRunSaver(run, record, stored ? known : 0, known);
  const quietUntil = performance.now() + (remade ? REMAKE_QUIET_MS : 0);
  let controller = new AbortController();
  let pace: Pace = { stepMs: 0 };
  let driving: Promise<void> | undefined;
  let closed = false;
  let reported = 0;
  let shownSteps = 0;
  let wake = () => {};

  async function save(): Promise<void> {
    if (saves) await saver.save();
  }

  const facts = () => ({ id: record.id, viewOnly: record.viewOnly ?? false, running: !!driving });

  /** Saves first, so that whatever the page has shown is there after a reload. */
  async function publish(): Promise<void> {
    if (closed) return;
    reported = run.log.length;
    // A copy, since the run goes on changing its rows in the meantime.
    const update = structuredClone(feed.next(facts()));
    try {
      await save();
    } catch {
      // Another tab has moved the run on. The drive reports that as it ends.
      return controller.abort();
    }
    update.summary.unsaved = saver.failure;
    if (!closed) send({ kind: 'update', update });
  }

  const isDue = () => run.state.steps < (pace.until ?? Infinity) || pendingEnding(run.state.agent) !== undefined;

  /** With people watching a simulation, each new step stays on screen for a moment before the next. */
  async function shouldPause(): Promise<boolean> {
    const isNewStep = run.state.steps > shownSteps;
    shownSteps = run.state.steps;
    if (isNewStep && isDue() && pace.stepMs > 0 && !run.ports.model.live && !controller.signal.aborted) {
      if (pace.stepMs > UPDATE_MS) void publish();
      await new Promise<void>((resolve) => {
        wake = resolve;
        setTimeout(resolve, pace.stepMs);
      });
    }
    return !isDue();
  }

  function fail(error: unknown): void {
    if (closed) return;
    if (error instanceof RunMovedOn) onMovedOn();
    else send({ kind: 'error', message: `The run was interrupted: ${errorMessage(error)}` });
  }

  async function driveAndReport(respond: Respond | undefined): Promise<void> {
    const timer = setInterval(() => {
      if (performance.now() < quietUntil || (reported === run.log.length && !run.ports.model.live)) return;
      void publish();
    }, UPDATE_MS);
    try {
      const { signal } = controller;
      if (!signal.aborted && isDue()) await loadLiveParts(prepared);
      shownSteps = run.state.steps;
      await drive(run, { signal, respond, onDelta: feed.hear, shouldPause });
      // The verdict goes ahead of the save, so that dragging a limit feels instant. The steps follow.
      if (remade && run.state.ended && !closed) send({ kind: 'verdict', summary: feed.summary(facts()) });
      await save();
    } catch (error) {
      fail(error);
    } finally {
      clearInterval(timer);
      driving = undefined;
      await publish();
    }
  }

  function go(next: Pace, respond?: Respond): Promise<void> {
    if (record.viewOnly) throw new InputError("Somebody else's real run can be read, but not continued.");
    pace = next;
    wake();
    driving ??= driveAndReport(respond);
    return driving;
  }

  return {
    run,
    prepared,
    record,
    remade: remade ?? false,
    publish,
    go,
    get pace() {
      return pace;
    },
    get isRunning() {
      return driving !== undefined;
    },
    get isStored() {
      return saves && !saver.failure;
    },
    /** Logs the real calls that a reload cut off. It makes no new call: only a person resumes the run. */
    async recordInterrupted(): Promise<void> {
      recordInterruptedCalls(run);
      if (run.state.failures.at(-1)?.cause === 'interrupted') await go({ stepMs: 0, until: 0 });
      else await save().catch(fail);
    },
    setStepMs(stepMs: number): void {
      pace = { ...pace, stepMs };
      wake();
    },
    stop(): Promise<void> {
      controller.abort();
      return go(pace);
    },
    /** `asked`: the `waitKey` of what the person saw. A second press finds it answered, and does nothing. */
    async answer(asked: string, given: Answer, next: Pace): Promise<void> {
      // Two cards can be answered faster than the first answer is saved.
      await driving;
      if (!openWaits(run.state).some((wait) => waitKey(wait) === asked)) return;
      answer(run, given);
      void go(next);
    },
    /** A person's reply to the answer at `step`. A second press finds the run gone on, and does nothing. */
    async reply(step: number, text: string): Promise<boolean> {
      await driving;
      if (record.viewOnly || !takesReply(run.state.ended) || run.state.steps !== step) return false;
      controller = new AbortController();
      addUserMessage(run, text);
      return true;
    },
    resume(next: Pace, releasesHeld: boolean): void {
      if (driving && !run.state.ended) return;
      controller = new AbortController();
      if (releasesHeld) releaseHeld(run);
      else resume(run);
      void go(next);
    },
    /** Ends what is under way, keeping its log and its cost. The page hears no more of it. */
    async close(): Promise<void> {
      closed = true;
      if (!driving) return;
      controller.abort();
      wake();
      await driving;
    },
  };
}
