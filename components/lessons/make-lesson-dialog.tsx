import { useEffect } from 'react';
import { clip } from '@/lib/core/format';
import { currentDraft, edit, replaceInput, useDraft } from '@/lib/page/store/draft';
import { placeLesson } from '@/lib/page/store/lessons/links';
import { announce, tryOrReport } from '@/lib/page/store/notices';
import { closeDialog, showLesson } from '@/lib/page/store/page';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { type Schema, schemaAt, useScenarioSchema } from '../forms/schema';
import { ObjectForm, SchemaField } from '../forms/schema-form';
import { toolsOf } from '../playground/setup/tool-entry';
import { Button } from '../ui/button';
import { Dialog, DoneButton } from '../ui/dialog';
import { Field, Section } from '../ui/field';
import { Fold } from '../ui/fold';
import { Checkbox, Select } from '../ui/inputs';
import { AsSet, FIRST_GOAL, RunawayOffer, useIsValid } from './as-set';
import { LockChecklist } from './lock-checklist';
import { QuestionsForm } from './questions-form';
import { TwinForm } from './twin-form';

/** Valid from the start, so that closing the form half way leaves a scenario that runs. */
function beginLesson(): void {
  const { input } = currentDraft();
  if (input.lesson) return;
  const lesson = {
    story: `An agent is asked: “${clip(input.task, 300)}”`,
    goal: FIRST_GOAL,
    locked: ['task', 'model', 'world', 'stages'],
  };
  replaceInput({ ...input, expect: input.expect ?? { status: 'answered' }, lesson });
}

function removeLesson(): void {
  const { id, input } = currentDraft();
  const { lesson, expect, ...plain } = input;
  closeDialog();
  replaceInput(plain);
  const undo = () => currentDraft().id === id && replaceInput({ ...currentDraft().input, lesson, expect });
  announce('The lesson and the checks of its goal are removed.', { label: 'Undo', run: undo });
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

function LessonForm({ root, input }: { root: Schema; input: ScenarioInput }) {
  const field = (path: string[], title?: string) => (
    <SchemaField schema={schemaAt(root, path)} path={path} title={title} />
  );
  return (
    <>
      <RunawayOffer input={input} />
      {field(['name'])}
      {field(['lesson', 'story'])}
      {field(['lesson', 'goal'])}
      <Section title="How the goal is checked">
        <div className="rounded-xl border p-3">
          <ObjectForm schema={schemaAt(root, ['expect'])} path={['expect']} sparse more="Another check" />
        </div>
      </Section>
      {field(['lesson', 'maxChanges'])}
      <QuestionsForm root={root} />
      {field(['lesson', 'hints'])}
      <LockChecklist />
      <TwinForm root={root} input={input} />
      <div>
        <Fold title="Scripted answers" aside="who answers the agent, for the mark">
          <Approvals input={input} />
          {field(['lesson', 'script', 'replies'])}
        </Fold>
        <Fold title="The ending" aside="a takeaway, an explanation and code">
          {field(['lesson', 'takeaway'])}
          {field(['lesson', 'why'])}
          {field(['lesson', 'cost'])}
          {field(['lesson', 'misfires'])}
          {field(['lesson', 'code'])}
          {field(['lesson', 'python'])}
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
      <Button disabled={!isValid} onClick={() => tryOrReport(async () => showLesson(await placeLesson({ input })))}>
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
