import { sortedJson } from '../../core/json';
import { type Answers, answersIn } from '../../run/answers';
import { GUARDS_OFF_STEPS } from '../../run/guards-off';
import { differsBeyondGuards } from '../../scenario/edits/changes';
import type { CheckedScenario } from '../../scenario/scenario';
import type { Session } from './session';

type Shown = Pick<Session, 'run' | 'record' | 'pace' | 'isRunning' | 'remade'>;

interface Remake {
  /** The step at which it pauses, if it gets that far. */
  until: number;
  /** Every answer so far, also those to calls that the run on screen never reached. */
  answers: Answers;
  /** The run on screen was itself made by a drag, and nobody answered in it, so it need not be kept. */
  replacesShown: boolean;
}

function lastStep({ run: { state }, pace, isRunning }: Shown, { scenario: { guards } }: CheckedScenario): number {
  const hadEnded = state.ended && state.ended.status !== 'cancelled';
  const wasLeftToRun = !isRunning && (pace.until ?? Infinity) >= GUARDS_OFF_STEPS && !state.ended;
  if (!hadEnded && !wasLeftToRun) return state.steps;
  // With its limits dragged away a run may never end, so it pauses after a fixed number of steps.
  return Math.max(GUARDS_OFF_STEPS, state.steps, guards['max-steps'] ? guards['max-steps'].limit + 1 : 0);
}

/** How the simulated run on screen is made again after a limit has moved. */
export function planRemake(shown: Shown, next: CheckedScenario): Remake {
  const { run, record, remade } = shown;
  const until = lastStep(shown, next);
  if (differsBeyondGuards(record.input, next.input)) return { until, answers: {}, replacesShown: false };
  const answers = answersIn(run.log, record.answers);
  const wasAnswered = sortedJson(answers) !== sortedJson(record.answers ?? {});
  return { until, answers, replacesShown: remade && !wasAnswered };
}
