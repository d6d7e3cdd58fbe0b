import { plural } from '../core/format';
import { valueAt } from '../core/paths';
import type { Environment } from '../run/prepare';
import { callsThatRan, resultOf } from '../run/summary';
import { withSetting } from '../scenario/edits/settings';
import { isSimulated } from '../scenario/real-parts';
import { checkScenario } from '../scenario/scenario';
import type { ScenarioInput } from '../scenario/schema';
import { markLesson, playScripted } from './mark';

/** These stay on, so that the runaway has an end. */
const BACKSTOPS = ['max-steps', 'budget'];

interface Runaway {
  /** The lesson with the guards off, and a goal that switching the first on again meets. */
  input: ScenarioInput;
  /** In the order in which they would have stopped the run. */
  switchedOff: string[];
  stoppedAt: number;
  mostSteps: number;
}

/** The same tool, when it is right to call it more often than the goal allows. */
function pollingTwin(tool: string, polls: number) {
  const waits = Array.from({ length: polls }, (_, poll) => ({ status: 'queued', placeInQueue: polls - poll }));
  const sequence = [...waits, { status: 'done' }].map((result) => ({ result }));
  return {
    about: 'a slow job, checked again and again until it is done',
    set: { [`tools.${tool}.responses`]: [{ sequence }] },
  };
}

/** For a lesson whose loop a guard stops already. Undefined when there is none, or no goal could be shown to work. */
export async function runawayLesson(input: ScenarioInput, environment: Environment): Promise<Runaway | undefined> {
  const { lesson } = input;
  if (!lesson || !isSimulated(checkScenario(input).scenario)) return undefined;
  const play = (each: ScenarioInput) => playScripted(checkScenario(each).scenario, environment);
  const guarded = await play(input);
  const tool = callsThatRan(guarded.log).at(-1)?.tool;
  const switchedOff: string[] = [];
  let open = input;
  let { stoppedBy, steps } = resultOf(guarded);
  const [stoppedAt, mostSteps] = [steps, steps + 1];
  while (stoppedBy && ![...BACKSTOPS, ...switchedOff].includes(stoppedBy)) {
    switchedOff.push(stoppedBy);
    open = withSetting(open, [`guards.${stoppedBy}`, false]);
    ({ stoppedBy, steps } = resultOf(await play(open)));
  }
  if (!tool || steps <= mostSteps) return undefined;

  const goal = `Have it call ${tool} and stop within ${plural(mostSteps, 'step')}.`;
  const first = `guards.${switchedOff[0]}`;
  const fix: [string, unknown] = [first, valueAt(input, first.split('.')) ?? true];
  for (const twin of lesson.twin ? [lesson.twin] : [pollingTwin(tool, mostSteps), undefined]) {
    const expect = { calls: [tool], maxSteps: mostSteps };
    const set = { ...open, expect, lesson: { maxChanges: 1, ...lesson, goal, ...(twin && { twin }) } };
    const fixed = await markLesson(set, withSetting(set, fix), environment);
    const isTwinOfUse = lesson.twin || !fixed.twin || fixed.twin.steps > mostSteps;
    if (fixed.passed && isTwinOfUse) return { input: set, switchedOff, stoppedAt, mostSteps };
  }
}
