import { nanoid } from 'nanoid';
import { costByStep } from '../analysis/cost-by-step';
import { resultOf } from '../analysis/result';
import { whatIf } from '../analysis/what-if';
import { InputError } from '../core/errors';
import type { RunEvent } from '../core/events';
import { forkIndexOf } from '../engine/fork';
import type { Run } from '../engine/run';
import type { Answer } from '../engine/waits';
import { isSimulated } from '../formats/real-parts';
import { type CheckedScenario, checkScenario } from '../formats/scenario';
import type { ScenarioInput } from '../formats/scenario-schema';
import type { ForkPoint, Parent } from '../runner/fork';
import { answersFrom } from '../runner/respond';
import { guardsOf, loadRig, type Rig } from '../runner/rig';
import { GUARDS_OFF_STEPS, requireSimulated, runWithoutGuards, withGuardsOff } from '../runner/run';
import { loadRun } from '../storage/run-log';
import { deleteRun } from '../storage/runs';
import { environment } from './environment';
import type { GuardsOff, Judgement, Pace, WorkerMessage } from './protocol';
import { countFirings } from './run-feed';
import { createSession, type Session, type SessionOptions } from './session';

export interface RunSource {
  input: ScenarioInput;
  lesson?: string;
}

let send: (message: WorkerMessage) => void = () => {};
let saves = true;
let session: Session | undefined;
let guardsOff: { key: string; result: Promise<GuardsOff> } | undefined;
/** Counts requests to change the run on screen, so that a slow one cannot overtake a later one. */
let requests = 0;

export function currentRun(id: string): Session {
  if (session?.record.id !== id) throw new InputError('That run is no longer on screen.');
  return session;
}

function summariseGuardsOff(run: Run): GuardsOff {
  const { status, effects } = resultOf(run);
  const stillGoing = !run.state.ended && run.state.steps >= GUARDS_OFF_STEPS;
  return { totals: costByStep(run.log), effects: effects.length, status: stillGoing ? undefined : status };
}

async function sendGuardsOff(rig: Rig, runId: string): Promise<void> {
  const key = JSON.stringify({ ...rig.scenario, guards: undefined });
  if (guardsOff?.key !== key) guardsOff = { key, result: runWithoutGuards(rig).then(summariseGuardsOff) };
  send({ kind: 'guards-off', runId, guardsOff: await guardsOff.result });
}

/** Puts a run on screen in place of the one before. Undefined when a later request got there first. */
async function show(
  { scenario }: CheckedScenario,
  options: Pick<SessionOptions, 'record' | 'prefix' | 'stored' | 'remade'>,
  fork?: (rig: Rig) => RunEvent[] | undefined,
): Promise<Session | undefined> {
  const request = ++requests;
  // A record is read with its own figures, so it opens even where its tokenizer is missing.
  const model = options.record.viewOnly ? { ...scenario.model, tokenizer: undefined } : scenario.model;
  const rig = await loadRig({ ...scenario, model }, environment);
  const { id } = options.record;
  const onMovedOn = () => {
    send({ kind: 'trouble', message: 'This run went on in another tab, so it is shown as that tab left it.' });
    void runApi.open(id);
  };
  const prefix = fork?.(rig) ?? options.prefix;
  const next = createSession({ ...options, prefix, rig, saves, send, onMovedOn });
  await session?.close();
  if (request !== requests) return undefined;
  session = next;
  // A run from the start says nothing of how a fork would have gone.
  if (isSimulated(scenario) && forkIndexOf(next.run.log) === -1) setTimeout(() => void sendGuardsOff(rig, id));
  return next;
}

function ifValid(input: ScenarioInput): CheckedScenario | undefined {
  try {
    return checkScenario(input);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

const newRecord = ({ input, lesson }: RunSource) => ({ id: nanoid(), input, lesson, startedAt: Date.now() });

const parentOf = ({ rig, run }: Pick<Session, 'rig' | 'run'>) => ({ scenario: rig.scenario, log: run.log });

/** Goes on from the run on screen as a new run, under the set-up of `source`. */
async function branch(id: string, source: RunSource, pace: Pace, logFrom: (parent: Parent, rig: Rig) => RunEvent[]) {
  const parent = currentRun(id);
  // A real call that is under way has to be in the log that the fork remembers.
  if (parent.isRunning) await parent.go({ stepMs: 0, until: 0 });
  const record = { ...newRecord(source), parent: id };
  const forked = await show(checkScenario(source.input), { record }, (rig) => logFrom(parentOf(parent), rig));
  void forked?.go(pace);
  await forked?.publish();
}

export const runApi = {
  connect(listener: (message: WorkerMessage) => void, options: { saves: boolean }): void {
    send = listener;
    saves = options.saves;
  },

  async start(source: RunSource, pace: Pace): Promise<void> {
    const started = await show(checkScenario(source.input), { record: newRecord(source) });
    void started?.go(pace);
    await started?.publish();
  },

  async startWithoutGuards(source: RunSource, stepMs: number): Promise<void> {
    requireSimulated(checkScenario(source.input).scenario);
    await runApi.start({ ...source, input: withGuardsOff(source.input) }, { stepMs, until: GUARDS_OFF_STEPS });
  },

  async previewFork(id: string, step: number, input: unknown) {
    const { previewFork } = await import('../runner/fork');
    return previewFork(parentOf(currentRun(id)), step, checkScenario(input).scenario);
  },

  async fork(id: string, source: RunSource, point: ForkPoint, pace: Pace): Promise<void> {
    const { forkLog } = await import('../runner/fork');
    await branch(id, source, pace, (parent, rig) => forkLog(parent, point, rig));
  },

  /** Resumes a run under a model or limits that have been corrected since it ended. */
  async resumeAs(id: string, source: RunSource, pace: Pace, releasesHeld = false): Promise<void> {
    const { resumedLog } = await import('../runner/fork');
    await branch(id, source, pace, (parent, rig) => resumedLog(parent, rig, releasesHeld));
  },

  compareRuns: async (left: string, right: string) => (await import('./compare')).compareRuns(left, right),

  /** Opens a stored run, and gives the scenario that it ran. `reloaded`: this tab was driving it a moment ago. */
  async open(id: string, reloaded = false): Promise<RunSource | undefined> {
    const found = await loadRun(id);
    if (!found) return undefined;
    const { run: record, events } = found;
    const opened = await show(checkScenario(record.input), { record, prefix: events, stored: true });
    // A call that the reload cut off is settled at once, so that its cost and its outcome show.
    if (reloaded && !record.viewOnly) await opened?.settleInterrupted();
    await opened?.publish();
    return { input: record.input, lesson: record.lesson };
  },

  /**
   * Judges the run on screen under other limits. A simulated one is run again, with the answers that people gave.
   * Any other is judged from its record, and the judgement is returned.
   */
  async rejudge(source: RunSource, stepMs: number): Promise<Judgement | 'invalid' | undefined> {
    const checked = ifValid(source.input);
    if (!checked) return 'invalid';
    if (!session) return undefined;
    const { run, rig, record, pace, isRunning } = session;
    const { guards } = checked.scenario;
    if (!isSimulated(rig.scenario) || !isSimulated(checked.scenario)) {
      const judged = whatIf(run.log, guardsOf(checked.scenario), run.ports.countTokens);
      return { ...judged, fired: countFirings(judged.fired) };
    }
    // With its limits dragged away a run may never end, so it is paused where it has made its point.
    const farthest = Math.max(
      GUARDS_OFF_STEPS,
      run.state.steps,
      guards['max-steps'] ? guards['max-steps'].limit + 1 : 0,
    );
    const hadEnded = run.state.ended && run.state.ended.status !== 'cancelled';
    const wasLeftToRun = !isRunning && (pace.until ?? Infinity) >= GUARDS_OFF_STEPS && !run.state.ended;
    const until = hadEnded || wasLeftToRun ? farthest : run.state.steps;
    const forks = forkIndexOf(run.log) === -1 ? undefined : await import('../runner/fork');
    const options = { record: { ...newRecord(source), parent: record.parent }, remade: true };
    const again = await show(checked, options, (next) => forks?.forkAgain(parentOf({ rig, run }), next));
    if (!again) return undefined;
    await again.go({ stepMs: 0, until }, answersFrom(run.log));
    if (isRunning && again === session) void again.go({ ...pace, stepMs });
    if (again.isStored) await deleteRun(record.id).catch(() => {});
    return undefined;
  },

  async go(id: string, pace: Pace): Promise<void> {
    const current = currentRun(id);
    void current.go(pace);
    await current.publish();
  },
  setStepMs: (stepMs: number) => session?.setStepMs(stepMs),
  stop: () => session?.stop(),
  answer: (id: string, given: Answer, pace: Pace) => currentRun(id).answer(given, pace),
  resume: (id: string, pace: Pace, releasesHeld = false) => currentRun(id).resume(pace, releasesHeld),

  async close(): Promise<void> {
    requests += 1;
    const closing = session;
    session = undefined;
    await closing?.close();
  },
};

/** Shows a run that came in a link or a file. */
export async function showRecorded(checked: CheckedScenario, lesson: string | undefined, events: readonly RunEvent[]) {
  // Its log could claim any price and any approval, so only a simulation may go on from it.
  const record = { ...newRecord({ input: checked.input, lesson }), viewOnly: !isSimulated(checked.scenario) };
  const shown = await show(checked, { record, prefix: [...events] });
  await shown?.publish();
}
