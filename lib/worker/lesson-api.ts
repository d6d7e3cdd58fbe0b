import { createTimeline } from '../analysis/timeline';
import type { Row } from '../analysis/timeline-rows';
import { InputError } from '../core/errors';
import { valueAt } from '../core/paths';
import { changesBetween } from '../formats/changes';
import { resolve } from '../formats/dotted-path';
import { isSimulated } from '../formats/real-run-guards';
import { checkScenario } from '../formats/scenario';
import type { ScenarioInput } from '../formats/scenario-schema';
import { findLesson } from '../lessons';
import { scriptedAnswers } from '../runner/respond';
import { loadRig, openScenario } from '../runner/rig';
import { GUARDS_OFF_STEPS, play } from '../runner/run';
import { environment } from './environment';

const marking = () => import('../runner/mark');

export const lessonApi = {
  lessonAsSet: (id: string): ScenarioInput | undefined => findLesson(id)?.scenario,

  markLesson: async (base: ScenarioInput, attempt: ScenarioInput) =>
    (await marking()).markLesson(base, attempt, environment),

  /** The names of a built-in lesson's fixes, less those that the attempt has made in its own way. */
  otherFixes(id: string, attempt: ScenarioInput): string[] {
    const { scenario, fixes = [] } = findLesson(id) ?? {};
    const isChanged = (dotted: string) => {
      const path = resolve(scenario, dotted);
      return changesBetween(valueAt(scenario, path), valueAt(attempt, path)).length > 0;
    };
    return fixes.filter(({ set }) => !Object.keys(set).every(isChanged)).map(({ name }) => name);
  },

  /** The healthy twin's run under the learner's changes. It leaves the run on screen alone. */
  async twinRun(base: ScenarioInput, attempt: ScenarioInput): Promise<{ task: string; rows: readonly Row[] }> {
    const { twinOf } = await marking();
    const twin = twinOf(attempt, checkScenario(base).scenario);
    if (!twin || !isSimulated(twin)) throw new InputError('This lesson has no simulated twin.');
    const run = openScenario(await loadRig(twin, environment));
    await play(run, { respond: scriptedAnswers(twin), shouldPause: () => run.state.steps >= GUARDS_OFF_STEPS });
    const timeline = createTimeline();
    for (const event of run.log) timeline.push(event);
    return { task: twin.task, rows: timeline.rows };
  },
};
