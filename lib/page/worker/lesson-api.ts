import { proxy } from 'comlink';
import { InputError, unlessInvalid } from '../../core/errors';
import { valueAt } from '../../core/paths';
import { timelineRows } from '../../run/timeline';
import type { Row } from '../../run/timeline-rows';
import { isSameValue } from '../../scenario/edits/changes';
import { resolvePath } from '../../scenario/edits/dotted-path';
import { checkScenario } from '../../scenario/scenario';
import type { ScenarioInput } from '../../scenario/schema';
import { environment } from './environment';
import { currentRun } from './run-api';

const findLesson = async (id: string) => (await import('../../lessons')).findLesson(id);
const marking = () => import('../../lessons/mark');

export const lessonApi = {
  lessonAsSet: async (id: string): Promise<ScenarioInput | undefined> => (await findLesson(id))?.scenario,

  playFirstLoop: async () => (await import('../../lessons/first-loop')).playFirstLoop(environment),

  recordedRun: async (id: string) => (await import('../../lessons/recorded')).findRecordedRun(id),

  markLesson: async (base: ScenarioInput, attempt: ScenarioInput) =>
    (await marking()).markLesson(base, attempt, environment),

  /** Undefined when another run has taken its place on screen. */
  async markRunOnScreen(base: ScenarioInput, runId: string) {
    const { markLesson } = await marking();
    const shown = unlessInvalid(() => currentRun(runId));
    if (!shown) return undefined;
    const { input } = shown.record;
    return { input, mark: await markLesson(base, input, environment, shown.run) };
  },

  /** The lesson's run before any change. It leaves the run on screen alone. */
  async runAsSet(base: ScenarioInput): Promise<readonly Row[]> {
    const { playScripted } = await marking();
    return timelineRows((await playScripted(checkScenario(base).scenario, environment)).log);
  },

  runawayLesson: async (input: ScenarioInput) =>
    (await import('../../lessons/runaway-lesson')).runawayLesson(input, environment),

  classApi: async () => proxy((await import('./class-api')).classApi),

  /** The names of a built-in lesson's fixes, less those that the attempt has made in its own way. */
  async otherFixes(id: string, attempt: ScenarioInput): Promise<string[]> {
    const { scenario, fixes = [] } = (await findLesson(id)) ?? {};
    const isChanged = (dotted: string) => {
      const path = resolvePath(scenario, dotted);
      return !isSameValue(valueAt(scenario, path), valueAt(attempt, path));
    };
    return fixes.filter(({ set }) => !Object.keys(set).every(isChanged)).map(({ name }) => name);
  },

  /** The twin's run under the learner's changes. It leaves the run on screen alone. */
  async twinRun(base: ScenarioInput, attempt: ScenarioInput): Promise<{ task: string; rows: readonly Row[] }> {
    const { buildTwin, playScripted } = await marking();
    const twin = buildTwin(attempt, checkScenario(base).scenario);
    if (!twin) throw new InputError('This lesson has no twin.');
    const run = await playScripted(twin, environment);
    return { task: twin.task, rows: timelineRows(run.log) };
  },
};
