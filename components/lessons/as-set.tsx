import { listOf, plural } from '@/lib/core/format';
import type { ScenarioInput } from '@/lib/formats/scenario-schema';
import { currentDraft, replaceInput, useDraft } from '@/lib/store/draft';
import { engine } from '@/lib/store/engine';
import { announce, attempt } from '@/lib/store/notices';
import { guardTitle } from '../playground/guards/guard-words';
import { Button } from '../ui/button';
import { Section } from '../ui/field';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';
import { Checks } from './checks';
import { LessonLink } from './lesson-link';

export const useIsValid = () => useDraft(({ inspection }) => inspection?.problems.length === 0);

/** What takes several runs to work out is not worked out again for each letter of the story. */
function useFromRuns<Value>(input: ScenarioInput, read: () => Promise<Value>) {
  const { locked, twin, script } = input.lesson ?? {};
  return useAsync(read, [JSON.stringify({ ...input, name: undefined, lesson: [locked, twin, script] }), useIsValid()]);
}

async function letItRunAway(): Promise<void> {
  const { id, input } = currentDraft();
  const runaway = await engine().runawayLesson(input);
  if (!runaway) return;
  replaceInput(runaway.input);
  const undo = () => currentDraft().id === id && replaceInput(input);
  announce('It runs away now, and has a goal that a guard can meet.', { label: 'Undo', run: undo });
}

export function RunawayOffer({ input }: { input: ScenarioInput }) {
  const { value: runaway } = useFromRuns(input, () => engine().runawayLesson(input));
  if (!runaway) return null;
  const guards = runaway.switchedOff.map(guardTitle);
  const addsTwin = !input.lesson?.twin && runaway.input.lesson?.twin;
  return (
    <Callout tone="blue" className="flex flex-wrap items-center gap-x-4 gap-y-2">
      <p className="grow basis-80">
        <strong>
          {guards[0]} stops this run at step {runaway.stoppedAt}, so learners would not see it run away.
        </strong>{' '}
        Reins can switch off {listOf(guards)}, and make it the goal to stop within {plural(runaway.mostSteps, 'step')}
        {addsTwin && ' without cutting short a healthy twin'}.
      </p>
      <Button look="primary" onClick={() => attempt(letItRunAway)}>
        Let it run away
      </Button>
    </Callout>
  );
}

export function AsSet({ input }: { input: ScenarioInput }) {
  const { value: mark, error } = useFromRuns(input, () => engine().markLesson(input, input));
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
      </div>
      {mark && <Checks checks={mark.checks} />}
      {mark && (
        <div className="mt-3">
          <LessonLink label="Link for learners" base={input} input={input} />
        </div>
      )}
    </Section>
  );
}
