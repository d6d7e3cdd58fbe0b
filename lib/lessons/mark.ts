import { InputError, withPlace } from '../core/errors';
import { formatCount, formatList } from '../core/format';
import type { RunResult } from '../core/run-result';
import { drive } from '../engine/drive';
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

/** These names are public: `reins run --json` prints them under `mark`. */
export type MarkedRun = Pick<RunResult, 'status' | 'steps' | 'costUsd' | 'effects'> & Pick<RunSummary, 'headline'>;

export interface Mark {
  passed: boolean;
  /** One for each part of the goal, then the twin, then the locks. */
  checks: Check[];
  /** The lesson as it was set. */
  before: MarkedRun;
  after: MarkedRun;
  /** Left out when the lesson has no twin, or the learner's changes leave no way to set it up. */
  twin?: MarkedRun;
}

type Judged = { run: MarkedRun; checks: Check[] };

const MOCK_ONLY = 'A lesson is marked on the mock model and simulated tools only.';

/** Runs a scenario with the lesson's script answering for the person. An endless run is paused after `mostSteps`. */
export async function playScripted(scenario: Scenario, environment: Environment) {
  if (!isSimulated(scenario)) throw new InputError(MOCK_ONLY);
  const mostSteps = Math.max(GUARDS_OFF_STEPS, (scenario.expect?.maxSteps ?? 0) + 1);
  const run = openScenario(await prepareScenario(scenario, environment));
  const shouldPause = () => run.state.steps > mostSteps;
  const isEndless = (await drive(run, { respond: scriptedAnswers(scenario), shouldPause })) === 'paused';
  return { state: run.state, log: run.log, isEndless, mostSteps };
}

async function judge(scenario: Scenario, environment: Environment): Promise<Judged> {
  const { expect = {} } = scenario;
  const { isEndless, mostSteps, ...opened } = await playScripted(scenario, environment);
  const result: RunResult = { ...resultOf(opened), ...(isEndless && { status: 'cancelled' }) };
  const { status, steps, costUsd, effects } = result;
  const headline = isEndless ? `Still going after ${formatCount(mostSteps)} steps.` : summariseRun(opened).headline;
  const checks = isEndless
    ? [{ ok: false, text: `It should end, and was still going after ${formatCount(mostSteps)} steps.` }]
    : checkExpectations(expectationIn(scenario, expect), result, opened.log);
  return { run: { status, headline, steps, costUsd, effects }, checks };
}

/** The learner's scenario with the twin's settings. Its locks are left out: a setting may replace what they name. */
export function buildTwin(input: ScenarioInput, { lesson }: Scenario): Scenario | undefined {
  if (!lesson?.twin) return undefined;
  const { story, goal, script, twin } = lesson;
  const marked = { ...input, expect: twin.expect, lesson: { story, goal, script } };
  return applySettings(marked, Object.entries(twin.set)).scenario;
}

async function judgeTwin(input: ScenarioInput, set: Scenario, environment: Environment): Promise<Partial<Judged>> {
  const about = set.lesson?.twin?.about;
  const subject = about ? `The twin (${about})` : 'The healthy twin';
  try {
    const twin = buildTwin(input, set);
    if (!twin) return {};
    const { run, checks } = await judge(twin, environment);
    const unmet = checks.find(({ ok }) => !ok);
    const text = unmet ? `${subject} went wrong. ${run.headline} ${unmet.text}` : `${subject} went as it should.`;
    return { run, checks: [{ ok: !unmet, text }] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { checks: [{ ok: false, text: `${subject} cannot run with these changes. ${error.message}` }] };
  }
}

function lockCheck(changed: string[]): Check {
  if (changed.length === 0) return { ok: true, text: 'Nothing that is locked was changed.' };
  return {
    ok: false,
    text: `${formatList(changed)} ${changed.length > 1 ? 'are locked, and were' : 'is locked, and was'} changed.`,
  };
}

/** Runs the lesson as it was set, the learner's attempt and its twin. Nothing real is ever called. */
export async function markLesson(base: ScenarioInput, attempt: ScenarioInput, environment: Environment): Promise<Mark> {
  const set = checkScenario(base).scenario;
  const { lesson, expect, seed } = set;
  if (!lesson) throw new InputError('This scenario is not a lesson: it has no "lesson" key.');
  // A twin that cannot be set up from the lesson itself is the teacher's mistake, and no fault of the learner's.
  withPlace('lesson.twin cannot be set up.', () => buildTwin(base, set));

  // Checked without its lesson, so that an attempt that removed something locked gets a mark and not an error.
  const { lesson: ownLesson, ...own } = attempt;
  const tried = checkScenario(own).scenario;
  const changed = changesToLocked({ ...set, lesson: base.lesson }, { ...tried, lesson: ownLesson });
  const isReal = !isSimulated(tried);

  const before = await judge(set, environment);
  const after = await judge({ ...tried, lesson, expect, seed, ...(isReal && { model: set.model }) }, environment);
  const twin = await judgeTwin({ ...own, seed, ...(isReal && { model: base.model ?? {} }) }, set, environment);
  const checks = [
    ...after.checks,
    ...(twin.checks ?? []),
    lockCheck(changed),
    ...(isReal ? [{ ok: false, text: MOCK_ONLY }] : []),
  ];
  const passed = checks.every(({ ok }) => ok);
  return { passed, checks, before: before.run, after: after.run, ...(twin.run && { twin: twin.run }) };
}
