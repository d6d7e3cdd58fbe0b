import { Play } from 'lucide-react';
import type { Attempt } from '@/lib/page/storage/database';
import { updateAttempt } from '@/lib/page/store/lessons/attempts';
import { runAfresh } from '@/lib/page/store/run';
import { type JudgedPick, judgePick, LONGEST_REASON, reportAnswers } from '@/lib/scenario/lesson-answers';
import { Button } from '../ui/button';
import { Field, Prose, Section } from '../ui/field';
import { TextArea } from '../ui/inputs';
import { Checks } from './checks';

export function Reply({ pick: { right, reply = '' } }: { pick: JudgedPick }) {
  return (
    <>
      <strong className={right ? 'text-green' : 'text-amber'}>{right ? 'Right.' : 'Not quite.'}</strong>{' '}
      <Prose text={reply} />
    </>
  );
}

/** A prediction can be changed until the run starts. */
export function Prediction({ attempt: { base, answers }, isOpen }: { attempt: Attempt; isOpen: boolean }) {
  const { ask = '', choices = [] } = base.lesson?.predict ?? {};
  const hasPicked = answers?.predict !== undefined;
  return (
    <fieldset disabled={!isOpen} className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 text-[0.9375rem]/5 font-semibold">
        <Prose text={ask} />
      </legend>
      {choices.map(({ text }, index) => (
        <label
          key={index}
          className="flex items-start gap-2 rounded-lg border px-3 py-2 has-checked:border-violet has-checked:bg-violet-soft has-enabled:cursor-pointer has-enabled:hover:border-violet"
        >
          <input
            type="radio"
            name="prediction"
            className="mt-0.5 size-4 shrink-0 accent-violet"
            checked={answers?.predict === index}
            onChange={() => updateAttempt({ answers: { ...answers, predict: index } })}
          />
          <span>
            <Prose text={text} />
          </span>
        </label>
      ))}
      <Button look="primary" icon={Play} className="mt-1" disabled={!hasPicked} onClick={runAfresh}>
        See what happens
      </Button>
    </fieldset>
  );
}

export function PredictionResult({ attempt: { base, answers } }: { attempt: Attempt }) {
  const pick = answers?.predict === undefined ? undefined : judgePick(base.lesson ?? {}, 'predict', answers.predict);
  if (!pick) return null;
  return (
    <p className="wrap-anywhere">
      <span className="block text-xs text-muted">
        You predicted: <Prose text={pick.text} />
      </span>
      <Reply pick={pick} />
    </p>
  );
}

export function ReasonField({ attempt: { answers } }: { attempt: Attempt }) {
  return (
    <Field label="In your own words: why does your fix work?">
      {(control) => (
        <TextArea
          maxLength={LONGEST_REASON}
          placeholder="One sentence. It goes with your work, if you send it to a teacher."
          value={answers?.reason ?? ''}
          onChange={(reason) => updateAttempt({ answers: { ...answers, reason } })}
          {...control}
        />
      )}
    </Field>
  );
}

/** For whoever reads a learner's work. */
export function AnswerList({ attempt: { base, answers } }: { attempt: Attempt }) {
  const checks = reportAnswers(base.lesson ?? {}, answers).map(({ ask, first }) => ({
    ok: !!first?.right,
    text: `${ask} ${first ? `“${first.text}”` : 'No answer.'}`,
  }));
  if (checks.length === 0 && !answers?.reason) return null;
  return (
    <Section title="Their first answers" aside="not part of the mark">
      <Checks checks={checks} />
      {answers?.reason && <blockquote className="border-l-2 pl-3 whitespace-pre-line">{answers.reason}</blockquote>}
    </Section>
  );
}
