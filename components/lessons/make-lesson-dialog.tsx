import { useEffect } from 'react';
import { clip } from '@/lib/core/format';
import type { ScenarioInput } from '@/lib/formats/scenario-schema';
import { currentDraft, edit, replaceInput, useDraft } from '@/lib/store/draft';
import { engine } from '@/lib/store/engine';
import { placeLesson } from '@/lib/store/lessons/attempts';
import { announce, attempt } from '@/lib/store/notices';
import { closeDialog, showLesson } from '@/lib/store/page';
import { type Schema, schemaAt, useScenarioSchema } from '../forms/schema';
import { ObjectForm, SchemaField } from '../forms/schema-form';
import { toolsOf } from '../playground/setup/tool-entry';
import { Button } from '../ui/button';
import { Dialog, DoneButton } from '../ui/dialog';
import { Field, Section } from '../ui/field';
import { Fold } from '../ui/fold';
import { Checkbox, Select } from '../ui/inputs';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';
import { Checks } from './checks';
import { LessonLink } from './lesson-link';
import { LockChecklist } from './lock-checklist';
import { TwinForm } from './twin-form';

/** Valid from the start, so that closing the form half way leaves a scenario that runs. */
function beginLesson(): void {
  const { input } = currentDraft();
  if (input.lesson) return;
  const lesson = {
    story: `An agent is asked: “${clip(input.task, 300)}”`,
    goal: 'Have it finish the task.',
    locked: ['task', 'model', 'world'],
  };
  replaceInput({ ...input, expect: input.expect ?? { status: 'answered' }, lesson });
}

function removeLesson(): void {
  const { lesson } = currentDraft().input;
  closeDialog();
  edit(['lesson'], undefined);
  announce('This is a plain scenario again.', { label: 'Undo', run: () => edit(['lesson'], lesson) });
}

const APPROVALS = ['lesson', 'script', 'approvals'];

function Approvals({ input }: { input: ScenarioInput }) {
  const approvals = input.lesson?.script?.approvals ?? 'deny';
  const choices = [
    ['deny', 'Deny every call'],
    ['approve', 'Approve every call'],
    ['some', 'Approve only some tools'],
  ] as const;
  return (
    <>
      <Field label="Approvals">
        {(control) => (
          <Select
            choices={choices}
            value={typeof approvals === 'string' ? approvals : 'some'}
            onChange={(next) => edit(APPROVALS, next === 'some' ? {} : next)}
            {...control}
          />
        )}
      </Field>
      {typeof approvals !== 'string' &&
        [...new Set([...toolsOf(input).map(({ name }) => name), ...Object.keys(approvals)])].map((name) => (
          <Checkbox
            key={name}
            checked={approvals[name] === 'approve'}
            onChange={(on) => edit([...APPROVALS, name], on ? 'approve' : undefined)}
          >
            Approve <code className="text-xs">{name}</code>
          </Checkbox>
        ))}
    </>
  );
}

const useIsValid = () => useDraft(({ inspection }) => inspection?.problems.length === 0);

function AsSet({ input }: { input: ScenarioInput }) {
  // A mark takes three runs, so it is not made again for each letter of the story.
  const { locked, twin, script } = input.lesson ?? {};
  const marked = JSON.stringify({ ...input, name: undefined, lesson: [locked, twin, script] });
  const isValid = useIsValid();
  const { value: mark, error } = useAsync(() => engine().markLesson(input, input), [marked, isValid]);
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

function LessonForm({ root, input }: { root: Schema; input: ScenarioInput }) {
  const field = (path: string[], title?: string) => (
    <SchemaField schema={schemaAt(root, path)} path={path} title={title} />
  );
  return (
    <>
      {field(['name'])}
      {field(['lesson', 'story'])}
      {field(['lesson', 'goal'])}
      <Section title="How the goal is checked">
        <div className="rounded-xl border p-3">
          <ObjectForm schema={schemaAt(root, ['expect'])} path={['expect']} sparse more="Another check" />
        </div>
      </Section>
      {field(['lesson', 'hints'])}
      <LockChecklist />
      <TwinForm root={root} input={input} />
      <div>
        <Fold title="Scripted answers" aside="who answers the agent, for the mark">
          <Approvals input={input} />
          {field(['lesson', 'script', 'replies'])}
        </Fold>
        <Fold title="The ending" aside="a takeaway, and code">
          {field(['lesson', 'takeaway'])}
          {field(['lesson', 'code'])}
        </Fold>
      </div>
      <AsSet input={input} />
    </>
  );
}

export function MakeLessonDialog() {
  const input = useDraft(({ draft }) => draft?.input);
  const isValid = useIsValid();
  const root = useScenarioSchema();
  useEffect(beginLesson, []);
  if (!root || !input?.lesson) return null;
  const footer = (
    <>
      <Button look="danger" className="mr-auto" onClick={removeLesson}>
        Remove the lesson
      </Button>
      <Button disabled={!isValid} onClick={() => attempt(async () => showLesson(await placeLesson(input, input)))}>
        Try it as a learner
      </Button>
      <DoneButton />
    </>
  );
  return (
    <Dialog
      wide
      title="Make this a lesson"
      lead="Learners get the scenario as it stands now. Its link is at the end of this form."
      footer={footer}
    >
      <LessonForm root={root} input={input} />
    </Dialog>
  );
}
