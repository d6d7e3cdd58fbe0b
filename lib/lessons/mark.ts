import { InputError, inputProblem, withPlace } from '../core/errors';
import { formatCount, formatList, plural } from '../core/format';
import type { RunResult } from '../core/run-result';
import { drive } from '../engine/drive';
import type { Run } from '../engine/run';
import { scriptedAnswers } from '../run/answers';
import { type Check, checkExpectations, expectationIn } from '../run/expect';
import { GUARDS_OFF_STEPS } from '../run/guards-off';
import { type Environment, openScenario, prepareScenario } from '../run/prepare';
import { type RunSummary, resultOf, summariseRun } from '../run/summary';
import { changesToLocked } from '../scenario/edits/locks';
import { applySettings } from '../scenario/edits/settings';
import { isSimulated } from '../scenario/real-parts';
import { checkScenario } from '../scenario/scenario';
import type { Scenario, ScenarioInput } from '../scenario/schema';
import { type ChangedPart, explainMiss, listChangedParts } from './near-miss';

/** These names are public: `reins run --json` prints them under `mark`. */
export type MarkedRun = Pick<RunResult, 'status' | 'steps' | 'costUsd' | 'effects'> & Pick<RunSummary, 'headline'>;

export interface Mark {
  passed: boolean;
  /** One for each part of the goal, then the twin, the limit on changes and the locks. */
  checks: Check[];
  /** Why the learner's changes fell short, where the runs show it. */
  notes: string[];
  /** The lesson as it was set. */
  before: MarkedRun;
  after: MarkedRun;
  /** Left out when the lesson has no twin, or the learner's changes leave no way to set it up. */
  twin?: MarkedRun;
}

type LoggedRun = Pick<Run, 'state' | 'log'>;
type Judged = { run: MarkedRun; checks: Check[]; scenario: Scenario; log: LoggedRun['log'] };

const MOCK_ONLY = 'A lesson is marked on the mock model and simulated tools only.';
const ONLY_BY_HAND = "This run went well only with your help. With the lesson's own answers, it fails:";

const mostSteps = ({ expect }: Scenario) => Math.max(GUARDS_OFF_STEPS, (expect?.maxSteps ?? 0) + 1);
const findUnmet = ({ checks }: Pick<Judged, 'checks'>) => checks.find(({ ok }) => !ok);

/** Runs a scenario with the lesson's script answering for the person. An endless run is paused. */
export async function playScripted(scenario: Scenario, environment: Environment): Promise<LoggedRun> {
  if (!isSimulated(scenario)) throw new InputError(MOCK_ONLY);
  const run = openScenario(await prepareScenario(scenario, environment));
  await drive(run, { respond: scriptedAnswers(scenario), shouldPause: () => run.state.steps > mostSteps(scenario) });
  return run;
}

function judgeRun(scenario: Scenario, { state, log }: LoggedRun): Judged {
  const summary = summariseRun({ state, log });
  const isEndless = summary.status === 'unfinished';
  const result: RunResult = { ...resultOf({ state, log }), ...(isEndless && { status: 'cancelled' }) };
  const { status, steps, costUsd, effects } = result;
  const soFar = `after ${formatCount(Math.min(steps, mostSteps(scenario)))} steps.`;
  const checks = isEndless
    ? [{ ok: false, text: `It should end, and was still going ${soFar}` }]
    : checkExpectations(expectationIn(scenario, scenario.expect ?? {}), result, log);
  const headline = isEndless ? `Still going ${soFar}` : summary.headline;
  return { run: { status, headline, steps, costUsd, effects }, checks, scenario, log };
}

const judge = async (scenario: Scenario, environment: Environment) =>
  judgeRun(scenario, await playScripted(scenario, environment));

/** The learner's scenario with the twin's settings. Its locks are left out: a setting may replace what they name. */
export function buildTwin(input: ScenarioInput, { lesson }: Scenario): Scenario | undefined {
  if (!lesson?.twin) return undefined;
  const { story, goal, script, twin } = lesson;
  const marked = { ...input, expect: twin.expect, lesson: { story, goal, script } };
  return applySettings(marked, Object.entries(twin.set)).scenario;
}

async function judgeTwin(input: ScenarioInput, set: Scenario, environment: Environment): Promise<Partial<Judged>> {
  const about = set.lesson?.twin?.about;
  const subject = about ? `The second task (${about})` : 'The second task';
  try {
    const twin = buildTwin(input, set);
    if (!twin) return {};
    const { run, checks } = await judge(twin, environment);
    const unmet = findUnmet({ checks });
    // When a guard stopped a run that should have answered, the headline says all that matters.
    const how =
      run.status === 'stopped' && twin.expect?.status === 'answered' ? run.headline : `${run.headline} ${unmet?.text}`;
    const text = unmet ? `${subject} went wrong. ${how}` : `${subject} went as it should.`;
    return { run, checks: [{ ok: !unmet, text }] };
  } catch (error) {
    return { checks: [{ ok: false, text: `${subject} cannot run with these changes. ${inputProblem(error)}` }] };
  }
}

function lockCheck(changed: string[]): Check {
  if (changed.length === 0) return { ok: true, text: 'Nothing that is locked was changed.' };
  return {
    ok: false,
    text: `${formatList(changed)} ${changed.length > 1 ? 'are locked, and were' : 'is locked, and was'} changed.`,
  };
}

function checkChangeLimit(parts: readonly ChangedPart[], most: number | undefined): Check[] {
  if (most === undefined) return [];
  const made = `${plural(parts.length, 'change')}, of ${formatCount(most)} allowed`;
  if (parts.length <= most) return [{ ok: true, text: `${made}.` }];
  return [{ ok: false, text: `${made}: ${formatList(parts.map(({ title }) => title))}. Keep only what is needed.` }];
}

/** Leaves out the wording, which may have been improved since the attempt was begun. */
const withoutWording = ({ lesson }: Pick<ScenarioInput, 'lesson'>) =>
  lesson && { locked: lesson.locked, script: lesson.script, set: lesson.twin?.set, expect: lesson.twin?.expect };

/** For a run that misses the goal only through what the learner did while it ran. */
function explainOwnRun({ run, log }: Judged): string {
  if (run.status === 'needs-input') return 'The agent is waiting for you. Answer it, and the run goes on.';
  if (log.some((event) => event.type === 'approval-answered' && event.approved))
    return 'The guard asked, and you approved. A guard that asks is only as safe as the answer. Run it again, and deny the call that should not run.';
  return 'Your changes can meet the goal, but this run went another way. Run it again from the start.';
}

/** Runs the lesson as it was set. Any number of attempts can then be marked against it. */
export async function prepareMarking(base: ScenarioInput, environment: Environment) {
  const set = checkScenario(base).scenario;
  const { lesson } = set;
  if (!lesson) throw new InputError('This scenario is not a lesson: it has no "lesson" key.');
  // A twin that cannot be set up from the lesson itself is the teacher's mistake, and no fault of the learner's.
  withPlace('lesson.twin cannot be set up.', () => buildTwin(base, set));
  return { base, set, lesson, before: await judge(set, environment), environment };
}

export type SetLesson = Awaited<ReturnType<typeof prepareMarking>>;

/**
 * Runs the learner's attempt and its twin. Nothing real is ever called.
 * Given the run that the learner `watched`, the goal's checks are of that run, and both it and the scripted one must pass.
 */
export async function markAgainst(asSet: SetLesson, attempt: ScenarioInput, watched?: LoggedRun): Promise<Mark> {
  const { base, set, lesson, before, environment } = asSet;
  const { expect, seed } = set;
  // Checked without its lesson, so that an attempt that removed something locked gets a mark and not an error.
  const { lesson: _ownLesson, ...own } = attempt;
  const tried = checkScenario(own).scenario;
  const changed = changesToLocked(
    { ...set, lesson: withoutWording(base) },
    { ...tried, lesson: withoutWording(attempt) },
  );
  const isReal = !isSimulated(tried);

  const parts = listChangedParts(set, { ...tried, seed });

  const marked = { ...tried, lesson, expect, seed, ...(isReal && { model: set.model }) };
  const shown = watched && judgeRun(marked, watched);
  const scripted = await judge(marked, environment);
  const twin = await judgeTwin({ ...own, seed, ...(isReal && { model: base.model ?? {} }) }, set, environment);
  const after = shown ?? scripted;
  const [missed, missedInScript] = [findUnmet(after), findUnmet(scripted)];
  const checks = [
    ...after.checks,
    ...(missedInScript && !missed ? [{ ok: false, text: `${ONLY_BY_HAND} ${missedInScript.text}` }] : []),
    ...(twin.checks ?? []),
    ...checkChangeLimit(parts, lesson.maxChanges),
    lockCheck(changed),
    ...(isReal ? [{ ok: false, text: MOCK_ONLY }] : []),
  ];
  const isWithinLimit = parts.length <= (lesson.maxChanges ?? Infinity);
  const notes: string[] = [];
  if (missed && !missedInScript) notes.push(explainOwnRun(after));
  else if (missed && isWithinLimit) notes.push(...explainMiss(parts, before, after));
  const passed = checks.every(({ ok }) => ok);
  return { passed, checks, notes, before: before.run, after: after.run, ...(twin.run && { twin: twin.run }) };
}

export async function markLesson(
  base: ScenarioInput,
  attempt: ScenarioInput,
  environment: Environment,
  watched?: LoggedRun,
): Promise<Mark> {
  return markAgainst(await prepareMarking(base, environment), attempt, watched);
}
