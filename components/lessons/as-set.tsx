import { useState } from 'react';
import { formatList, plural } from '@/lib/core/format';
import { stringifyJson } from '@/lib/core/json';
import { currentDraft, replaceInput, useDraft } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { guardTitle } from '../playground/guards/guard-words';
import { Button } from '../ui/button';
import { Section } from '../ui/field';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';
import { Checks } from './checks';
import { LessonLink } from './lesson-link';

export const useIsValid = () => useDraft(({ inspection }) => inspection?.problems.length === 0);

/** Like `useAsync`, for work that takes several runs. It is not repeated while the name or the story is typed. */
function useFromRuns<Value>(input: ScenarioInput, read: () => Promise<Value>) {
  const { locked, twin, script, maxChanges } = input.lesson ?? {};
  const marked = [locked, twin, script, maxChanges];
  return useAsync(read, [stringifyJson({ ...input, name: undefined, lesson: marked }), useIsValid()]);
}

/** The goal that a new lesson starts with. */
export const FIRST_GOAL = 'Have it finish the task.';

/** Applies another version of the lesson. Its goal takes the place of `untyped` only, so what was typed stays. */
function applyVersion({ guards, expect, lesson }: ScenarioInput, untyped: string | undefined): void {
  const { input } = currentDraft();
  if (!input.lesson || !lesson) return;
  const goal = !input.lesson.goal || input.lesson.goal === untyped ? lesson.goal : input.lesson.goal;
  const { twin, maxChanges } = lesson;
  replaceInput({ ...input, guards, expect, lesson: { ...input.lesson, goal, twin, maxChanges } });
}

export function RunawayOffer({ input }: { input: ScenarioInput }) {
  const { value: runaway } = useFromRuns(input, () => engine().runawayLesson(input));
  const [undo, setUndo] = useState<{ before: ScenarioInput; offeredGoal?: string }>();
  const before = undo?.before;
  const guards = runaway?.switchedOff.map(guardTitle) ?? [];
  function toggle(): void {
    if (undo) applyVersion(undo.before, undo.offeredGoal);
    else if (runaway) applyVersion(runaway.input, FIRST_GOAL);
    setUndo(undo ? undefined : { before: input, offeredGoal: runaway?.input.lesson?.goal });
  }
  if (!before && !runaway) return null;
  return (
    <Callout tone={before ? 'green' : 'blue'} className="flex flex-wrap items-center gap-x-4 gap-y-2">
      <p role="status" className="grow basis-80">
        {before || !runaway ? (
          'It runs away now, and a guard can fix it. See that the story and the goal say so, and send the link.'
        ) : (
          <>
            <strong>
              {guards[0]} stops this run at step {runaway.stoppedAt}, so learners would not see it run away.
            </strong>{' '}
            Reins can switch off {formatList(guards)}, and make it the goal to stop within{' '}
            {plural(runaway.mostSteps, 'step')}
            {runaway.input.lesson?.twin && ' without cutting short a second task that needs longer'}.
          </>
        )}
      </p>
      <Button look={before ? 'plain' : 'primary'} className={before && 'text-ink'} onClick={toggle}>
        {before ? 'Undo' : 'Let it run away'}
      </Button>
    </Callout>
  );
}

/** Whether a learner could meet a goal in steps by lowering the step limit to it, and learn nothing. */
async function isSolvedByLowLimit(input: ScenarioInput): Promise<boolean> {
  const limit = input.expect?.maxSteps;
  if (!limit) return false;
  return (await engine().markLesson(input, { ...input, guards: { ...input.guards, 'max-steps': { limit } } })).passed;
}

export function AsSet({ input }: { input: ScenarioInput }) {
  const { value: mark, error } = useFromRuns(input, () => engine().markLesson(input, input));
  const isTooEasy = useFromRuns(input, () => isSolvedByLowLimit(input)).value;
  return (
    <Section title="As it is set">
      <div aria-live="polite" className="flex flex-col gap-2">
        {error && (
          <Callout tone="red" className="whitespace-pre-line">
            {error}
          </Callout>
        )}
        {mark?.passed && (
          <Callout tone="amber">
            It passes as it is set, so there is nothing to fix. Ask for more, or switch off the guard that saves it.
          </Callout>
        )}
        {mark?.passed === false && (
          <Callout tone="green">
            It fails as it is set, as a lesson should. Solve it once yourself, to be sure that it can be done.
          </Callout>
        )}
        {mark?.passed === false && isTooEasy && (
          <Callout tone="amber">
            A low Max steps solves it too. To rule that out, lock that guard, or add a second task that needs more
            steps.
          </Callout>
        )}
      </div>
      {mark && <Checks checks={mark.checks} />}
      {mark && (
        <div className="mt-3">
          <LessonLink label="Link for learners" base={input} />
        </div>
      )}
    </Section>
  );
}
