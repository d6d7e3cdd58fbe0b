import { useState } from 'react';
import { edit, useDraft, useValue } from '@/lib/page/store/draft';
import { QUESTION_NAMES, type QuestionName } from '@/lib/scenario/lesson-answers';
import { LeafInput } from '../forms/leaf-input';
import { type Schema, schemaAt } from '../forms/schema';
import { AddButton, ObjectForm, RemoveButton } from '../forms/schema-form';
import { useProblem } from '../forms/use-problem';
import { ErrorText, Field, Hint, Section } from '../ui/field';
import { Checkbox } from '../ui/inputs';

/** Blank, so that there is no link until the teacher has written them. */
const choices = [{ text: '' }, { text: '' }];

const QUESTIONS = {
  predict: { label: 'Ask for a prediction, before the run', first: { ask: 'What will happen?', choices } },
  cause: { label: 'Ask for the cause, after the run', first: { ask: 'Why did it happen?', choices } },
  step: { label: 'Ask for the step that shows it', first: { ask: 'Which step shows it first?', right: [1] } },
};

function Choices({ name }: { name: 'predict' | 'cause' }) {
  const path = ['lesson', name, 'choices'];
  const listed = useDraft(({ draft }) => draft?.input.lesson?.[name]?.choices) ?? [];
  const problem = useProblem(path, true);
  const isUnfinished = listed.some(({ text }) => !text?.trim()) || !listed.some(({ right }) => right);
  const input = (label: string, ...place: [number, string]) => (
    <Field label={label}>
      {(control) => <LeafInput schema={{ type: 'string' }} path={[...path, ...place]} {...control} />}
    </Field>
  );
  return (
    <>
      {listed.map(({ right }, index) => (
        <div key={index} className="grid items-end gap-2 sm:grid-cols-[1fr_1fr_auto]">
          {input(`Choice ${index + 1}`, index, 'text')}
          {input(`Reply to choice ${index + 1}`, index, 'reply')}
          <div className="flex h-8 items-center gap-1">
            <Checkbox checked={!!right} onChange={(on) => edit([...path, index, 'right'], on || undefined)}>
              <span className="sr-only">Choice {index + 1} is </span>right
            </Checkbox>
            {listed.length > 2 && <RemoveButton what={`choice ${index + 1}`} path={[...path, index]} />}
          </div>
        </div>
      ))}
      <AddButton focusesNew onClick={() => edit([...path, listed.length], { text: '' })}>
        Add a choice
      </AddButton>
      {problem && <ErrorText>{isUnfinished ? 'Write each choice, and tick the right one.' : problem}</ErrorText>}
    </>
  );
}

function Question({ root, name }: { root: Schema; name: QuestionName }) {
  const { label, first } = QUESTIONS[name];
  const path = ['lesson', name];
  const question = useValue(path);
  // Unticking the box by mistake must not lose what was written.
  const [putAside, setPutAside] = useState<unknown>(first);
  function toggle(on: boolean): void {
    if (!on) setPutAside(question);
    edit(path, on ? putAside : undefined);
  }
  return (
    <>
      <Checkbox checked={question !== undefined} onChange={toggle}>
        {label}
      </Checkbox>
      {question !== undefined && (
        <fieldset aria-label={schemaAt(root, path).title} className="flex min-w-0 flex-col gap-3 rounded-xl border p-3">
          <ObjectForm schema={schemaAt(root, path)} path={path} skip={['choices']} />
          {name !== 'step' && <Choices name={name} />}
        </fieldset>
      )}
    </>
  );
}

export function QuestionsForm({ root }: { root: Schema }) {
  return (
    <Section title="Questions">
      <Hint text="The answers are reported beside the mark, and never change it." />
      {QUESTION_NAMES.map((name) => (
        <Question key={name} root={root} name={name} />
      ))}
    </Section>
  );
}
