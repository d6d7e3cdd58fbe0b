import { create } from 'zustand';
import { errorMessage } from '../../../core/errors';
import type { Mark } from '../../../lessons/mark';
import type { ScenarioInput } from '../../../scenario/schema';
import type { RunProgress } from '../../worker/protocol';
import { useDraft } from '../draft';
import { engine } from '../engine';
import { oneAtATime } from '../one-at-a-time';
import { useRun } from '../run';
import { updateAttempt } from './attempts';

/** A mark is never stored: it is always computed here, from the scenario that it is for. */
interface Marked {
  input: ScenarioInput;
  mark?: Mark;
  error?: string;
}

export const useMark = create<{ marked?: Marked }>(() => ({}));

/** A run that has not ended is marked once it is this long. */
const LONG_RUN_STEPS = 200;

function hasPlayedOut({ activity, steps, waits }: RunProgress): boolean {
  if (activity === 'waiting') return waits.some(({ kind }) => kind === 'question');
  return activity === 'ended' || steps >= LONG_RUN_STEPS;
}

/** A learner is marked for what they have watched run. Work that is sent back is marked at once. */
function inputToMark(): ScenarioInput | undefined {
  const { draft } = useDraft.getState();
  const { summary, ranInput } = useRun.getState();
  if (draft?.attempt?.sentBack) return draft.input;
  return summary && hasPlayedOut(summary) ? ranInput : undefined;
}

const refreshMark = oneAtATime(async () => {
  const { id: draftId = '', attempt } = useDraft.getState().draft ?? {};
  const input = attempt && inputToMark();
  if (input === useMark.getState().marked?.input) return;
  if (!attempt || !input) return useMark.setState({ marked: undefined });
  const outcome = await engine()
    .markLesson(attempt.base, input)
    .then(
      (mark) => ({ mark }),
      (error: unknown) => ({ mark: undefined, error: errorMessage(error) }),
    );
  if (useDraft.getState().draft?.id !== draftId) return;
  useMark.setState({ marked: { input, ...outcome } });
  if (outcome.mark?.passed && !attempt.sentBack) updateAttempt({ solved: true });
});

/** Keeps the mark in step with the run on screen, until the function that it returns is called. */
export function followRun(): () => void {
  const unsubscribe = useRun.subscribe(refreshMark);
  refreshMark();
  return () => {
    unsubscribe();
    useMark.setState({ marked: undefined });
  };
}
