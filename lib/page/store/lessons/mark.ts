import { create } from 'zustand';
import { errorMessage } from '../../../core/errors';
import type { Mark } from '../../../lessons/mark';
import type { ScenarioInput } from '../../../scenario/schema';
import type { RunProgress } from '../../worker/protocol';
import { currentDraft, useDraft } from '../draft';
import { engine } from '../engine';
import { oneAtATime } from '../one-at-a-time';
import { useRun } from '../run';
import { updateAttempt } from './attempts';

/** A mark is never stored: it is always computed here, from the scenario that it is for. */
interface Marked {
  input?: ScenarioInput;
  mark?: Mark;
  error?: string;
}

/** `subject` identifies what was marked, so that the mark is not shown for something else. */
export const useMark = create<{ marked?: Marked; subject?: string }>(() => ({}));

/** A run that has not ended is marked once it is this long. */
const LONG_RUN_STEPS = 200;

function hasPlayedOut({ activity, steps, waits }: RunProgress): boolean {
  if (activity === 'waiting') return waits.some(({ kind }) => kind === 'question');
  return activity === 'ended' || steps >= LONG_RUN_STEPS;
}

/** A learner is marked for the run that they have watched. Work that is sent back is marked at once. */
function chooseSubject(): { subject: string; mark(): Promise<Marked | undefined> } | undefined {
  const { id = '', attempt, input } = useDraft.getState().draft ?? {};
  const { summary } = useRun.getState();
  if (!attempt || !input) return undefined;
  if (attempt.sentBack)
    return { subject: id, mark: async () => ({ input, mark: await engine().markLesson(attempt.base, input) }) };
  if (!summary || !hasPlayedOut(summary)) return undefined;
  const subject = `${summary.id} ${summary.activity === 'running' ? '' : summary.events}`;
  return { subject, mark: () => engine().markRunOnScreen(attempt.base, summary.id) };
}

const refreshMark = oneAtATime(async () => {
  const { subject, mark } = chooseSubject() ?? {};
  if (subject === useMark.getState().subject) return;
  const marked = await mark?.().catch((error: unknown): Marked => ({ error: errorMessage(error) }));
  if (subject !== chooseSubject()?.subject) return;
  // A run that is being made again keeps its mark until the new one is ready, so the result does not flicker.
  if (subject && !marked) return;
  useMark.setState({ marked, subject });
  const { attempt } = currentDraft();
  if (!marked || !attempt || attempt.sentBack) return;
  const solved = attempt.solved || marked.mark?.passed;
  if (!attempt.watched || solved !== attempt.solved) updateAttempt({ watched: true, solved });
});

/** Keeps the mark in step with the run on screen, until the function that it returns is called. */
export function followRun(): () => void {
  const unsubscribe = useRun.subscribe(refreshMark);
  refreshMark();
  return () => {
    unsubscribe();
    useMark.setState({ marked: undefined, subject: undefined });
  };
}
