import { nanoid } from 'nanoid';
import { InputError, unlessInvalid } from '../../core/errors';
import type { Call, RunEvent } from '../../core/events';
import { type JsonObject, stringifyJson } from '../../core/json';
import { draw } from '../../core/random';
import { forkIndexOf } from '../../engine/fork';
import type { Run } from '../../engine/run';
import { toolNamed } from '../../engine/state';
import type { Answer } from '../../engine/waits';
import { type Answers, answersIn, repeatAnswers, replyKey } from '../../run/answers';
import type { ForkPoint, Parent } from '../../run/fork';
import {
  costByStep,
  GUARDS_OFF_STEPS,
  projectNight,
  requireSimulated,
  runWithoutGuards,
  scenarioAsRun,
} from '../../run/guards-off';
import { type PreparedScenario, prepareScenario, scenarioGuards } from '../../run/prepare';
import { whatIf } from '../../run/replay';
import { summariseRun } from '../../run/summary';
import { isSameValue } from '../../scenario/edits/changes';
import { isSimulated } from '../../scenario/real-parts';
import { type CheckedScenario, checkScenario } from '../../scenario/scenario';
import type { ScenarioInput } from '../../scenario/schema';
import { loadRun } from '../storage/run-log';
import { deleteRun, loadUncheckedRun } from '../storage/runs';
import { editArguments } from './edited-arguments';
import { environment } from './environment';
import type { GuardsOff, Judgement, Pace } from './protocol';
import { planRemake } from './remake';
import { noteFirings } from './run-feed';
import type { RunRecord } from './run-saver';
import { createSession, type Session, type SessionOptions, send } from './session';

export interface RunSource {
  input: ScenarioInput;
  lesson?: string;
}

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
  const { status, effects } = summariseRun(run);
  const night = status === 'unfinished' ? projectNight(run.log) : undefined;
  return { totals: costByStep(run.log), effects: effects.length, status, night };
}

async function sendGuardsOff(prepared: PreparedScenario, runId: string): Promise<void> {
  const key = stringifyJson({ ...prepared.scenario, guards: undefined });
  if (guardsOff?.key !== key) guardsOff = { key, result: runWithoutGuards(prepared).then(summariseGuardsOff) };
  send({ kind: 'guards-off', runId, guardsOff: await guardsOff.result });
}

function hasReplies({ answers }: RunRecord, { log }: Run): boolean {
  return Object.values(answersIn(log, answers)).some(({ kind }) => kind === 'reply');
}

/** Puts a run on screen in place of the one before. Undefined when a later request got there first. */
async function show(
  { scenario }: CheckedScenario,
  options: Pick<SessionOptions, 'record' | 'prefix' | 'stored' | 'remade'>,
  fork?: (prepared: PreparedScenario) => RunEvent[] | undefined,
): Promise<Session | undefined> {
  const request = ++requests;
  // A read-only run has its token counts in its log, so it opens even where its tokenizer is missing.
  const model = options.record.viewOnly ? { ...scenario.model, tokenizer: undefined } : scenario.model;
  const prepared = await prepareScenario(scenarioAsRun({ ...scenario, model }, options.record), environment);
  const { id } = options.record;
  const onMovedOn = () => {
    send({ kind: 'error', message: 'This run went on in another tab, so it is shown as that tab left it.' });
    void runApi.open(id);
  };
  const prefix = fork?.(prepared) ?? options.prefix;
  const next = createSession({ ...options, prefix, prepared, saves, onMovedOn });
  if (request === requests) await session?.close();
  if (request !== requests) return undefined;
  session = next;
  // The guards-off run starts afresh and gets no replies, so it is no comparison for a fork or a conversation.
  if (isSimulated(scenario) && forkIndexOf(next.run.log) === -1 && !hasReplies(options.record, next.run))
    setTimeout(() => void sendGuardsOff(prepared, id));
  return next;
}

const newRecord = ({ input, lesson }: RunSource) => ({ id: nanoid(), input, lesson, startedAt: Date.now() });

const asParent = ({ prepared, run }: Pick<Session, 'prepared' | 'run'>) => ({
  scenario: prepared.scenario,
  log: run.log,
});

async function start(record: RunRecord, pace: Pace): Promise<void> {
  const started = await show(checkScenario(record.input), { record });
  void started?.go(pace);
  await started?.publish();
}

/** Goes on from the run on screen as a new run, under the set-up of `source`. */
async function branch(
  id: string,
  source: RunSource,
  pace: Pace,
  logFrom: (parent: Parent, prepared: PreparedScenario) => RunEvent[],
) {
  const parent = currentRun(id);
  // A real call that is under way has to finish first, so that the fork's log has it.
  if (parent.isRunning) await parent.go({ stepMs: 0, until: 0 });
  const record = { ...newRecord(source), parent: id };
  const forked = await show(checkScenario(source.input), { record }, (prepared) => logFrom(asParent(parent), prepared));
  void forked?.go(pace);
  await forked?.publish();
}

/** Drives a simulation with the answers and the replies that people gave before. */
async function replay(again: Session, until: number, answers: Answers): Promise<void> {
  for (;;) {
    await again.go({ stepMs: 0, until }, repeatAnswers(answers));
    const { steps } = again.run.state;
    const given = answers[replyKey(steps)];
    if (given?.kind !== 'reply' || !(await again.reply(steps, given.text))) return;
  }
}

export const runApi = {
  /** For an embedded page, which leaves nothing behind. */
  disableSaving(): void {
    saves = false;
  },

  start: (source: RunSource, pace: Pace) => start(newRecord(source), pace),

  async startWithoutGuards(source: RunSource, stepMs: number): Promise<void> {
    requireSimulated(checkScenario(source.input).scenario);
    await start({ ...newRecord(source), guardsOff: true }, { stepMs, until: GUARDS_OFF_STEPS });
  },

  async previewFork(id: string, step: number, input: unknown) {
    const { previewFork } = await import('../../run/fork');
    return previewFork(asParent(currentRun(id)), step, checkScenario(input).scenario);
  },

  async fork(id: string, source: RunSource, point: ForkPoint, pace: Pace): Promise<void> {
    const { forkLog } = await import('../../run/fork');
    await branch(id, source, pace, (parent, prepared) => forkLog(parent, point, prepared));
  },

  /** Resumes a run under a model or limits that have been corrected since it ended. */
  async resumeAs(id: string, source: RunSource, pace: Pace, releasesHeld = false): Promise<void> {
    const { resumedLog } = await import('../../run/fork');
    await branch(id, source, pace, (parent, prepared) => resumedLog(parent, prepared, releasesHeld));
  },

  compareRuns: async (left: string, right: string) => (await import('./compare')).compareRuns(left, right),

  /** Opens a stored run, and gives the scenario that it ran. `reloaded`: this tab was driving it a moment ago. */
  async open(id: string, reloaded = false): Promise<RunSource | undefined> {
    const request = ++requests;
    const found = await loadRun(id);
    if (!found || request !== requests) return undefined;
    const { run: record, events } = found;
    const opened = await show(checkScenario(record.input), { record, prefix: events, stored: true });
    // A call that the reload cut off is logged at once, so that its cost and its outcome show.
    if (reloaded && !record.viewOnly) await opened?.recordInterrupted();
    await opened?.publish();
    return opened && { input: record.input, lesson: record.lesson };
  },

  /**
   * Judges the run on screen under other limits. A simulated one is run again, with the answers that people gave.
   * Any other is judged from its record, and the judgement is returned.
   */
  async rejudge(source: RunSource, stepMs: number): Promise<Judgement | 'invalid' | undefined> {
    const checked = unlessInvalid(() => checkScenario(source.input));
    if (!checked) return 'invalid';
    if (!session) return undefined;
    const { run, prepared, record, pace, isRunning } = session;
    if (!isSimulated(prepared.scenario) || !isSimulated(checked.scenario)) {
      const judged = whatIf(run.log, scenarioGuards(checked.scenario), run.ports.countTokens);
      return { ...judged, fired: noteFirings(judged.fired) };
    }
    const { until, answers, replacesShown } = planRemake(session, checked);
    const forks = forkIndexOf(run.log) === -1 ? undefined : await import('../../run/fork');
    const options = { record: { ...newRecord(source), parent: record.parent, answers }, remade: true };
    const again = await show(checked, options, (next) => forks?.forkAgain(asParent({ prepared, run }), next));
    if (!again) return undefined;
    await replay(again, until, answers);
    if (isRunning && again === session) void again.go({ ...pace, stepMs });
    if (replacesShown && again.isStored) await deleteRun(record.id).catch(() => {});
    return undefined;
  },

  async go(id: string, pace: Pace): Promise<void> {
    const current = currentRun(id);
    void current.go(pace);
    await current.publish();
  },
  setStepMs: (stepMs: number) => session?.setStepMs(stepMs),
  stop: () => session?.stop(),
  answer: (id: string, asked: string, given: Answer, pace: Pace) => currentRun(id).answer(asked, given, pace),
  /** Leaves the run paused before its next step. */
  async reply(id: string, step: number, text: string): Promise<boolean> {
    const current = currentRun(id);
    const isTaken = await current.reply(step, text);
    await current.publish();
    return isTaken;
  },
  async caseOfRun(id: string) {
    const { caseOfRun } = await import('../../run/cases-from-runs');
    return caseOfRun(currentRun(id).run.log);
  },
  editArguments(id: string, call: Call, typed: Record<string, string>): JsonObject {
    const parameters = toolNamed(currentRun(id).run.state, call.tool)?.parameters;
    return editArguments(parameters ?? {}, call.arguments ?? {}, typed);
  },
  resume: (id: string, pace: Pace, releasesHeld = false) => currentRun(id).resume(pace, releasesHeld),

  async close(): Promise<void> {
    requests += 1;
    const closing = session;
    session = undefined;
    await closing?.close();
  },
};

/** Shows a run that came in a link or a file. One that has come before, and has not gone on since, is not stored twice. */
export async function showRecorded(source: RunSource & Pick<RunRecord, 'guardsOff'>, events: RunEvent[]) {
  const checked = checkScenario(source.input);
  const id = `arrived-${draw(0, stringifyJson([source, events.length, events.at(-1)])).toString(36)}`;
  const before = saves ? await loadUncheckedRun(id).catch(() => undefined) : undefined;
  const stored = !!before && isSameValue([before.run.input, before.events], [source.input, events]);
  // Its log could claim any price and any approval, so only a simulation may go on from it.
  const viewOnly = !isSimulated(checked.scenario);
  const record = { ...newRecord(source), ...((stored || !before) && { id }), guardsOff: source.guardsOff, viewOnly };
  const shown = await show(checked, { record, prefix: events, stored });
  await shown?.publish();
}
