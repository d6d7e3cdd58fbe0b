import clsx from 'clsx';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { clipLine, formatUsd } from '@/lib/core/format';
import type { Attempt } from '@/lib/page/storage/database';
import { engine } from '@/lib/page/store/engine';
import { type AttemptDraft, updateAttempt } from '@/lib/page/store/lessons/attempts';
import { closeDialog, showPane } from '@/lib/page/store/page';
import type { TurnRow } from '@/lib/run/timeline-rows';
import { judgePick, listPicks } from '@/lib/scenario/lesson-answers';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorText, Prose } from '../ui/field';
import { useAsync } from '../ui/use-async';
import { PredictionResult, Reply } from './questions';
import { isUnanswered } from './stages';

/** The most picks that are stored for one question. */
const MOST_STEPS = 100;

interface QuestionProps {
  attempt: Attempt;
  name: 'cause' | 'step';
  choices: [pick: number, label: ReactNode][];
}

/** Each pick gets its reply in place. The others can still be read after the right one is found. */
function Question({ attempt, name, choices }: QuestionProps) {
  const { base, answers = {} } = attempt;
  const { lesson } = base;
  const picks = listPicks(answers, name);
  if (!lesson?.[name]) return null;
  function choose(pick: number, button: HTMLElement): void {
    flushSync(() => updateAttempt({ answers: { ...answers, [name]: [...picks, pick] } }));
    button.nextElementSibling?.scrollIntoView({ block: 'nearest' });
  }
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 text-base font-semibold">
        <Prose text={lesson[name].ask} />
      </legend>
      {choices.map(([pick, label]) => {
        const judged = picks.includes(pick) ? judgePick(lesson, name, pick) : undefined;
        const picked = judged?.right ? 'border-green bg-green-soft' : 'border-amber bg-amber-soft';
        return (
          <div key={pick} className={clsx('rounded-lg border wrap-anywhere', judged ? picked : 'hover:border-ink')}>
            <button
              type="button"
              aria-pressed={!!judged}
              className="w-full rounded-lg px-3 py-2 text-left"
              onClick={({ currentTarget }) => judged || choose(pick, currentTarget)}
            >
              {label}
            </button>
            <p aria-live="polite" className="scroll-mb-16 px-3 not-empty:pb-2">
              {judged && <Reply pick={judged} />}
            </p>
          </div>
        );
      })}
    </fieldset>
  );
}

function StepSummary({ turn: { step, calls, text, costUsd } }: { turn: TurnRow }) {
  const [call, ...others] = calls;
  return (
    <span className="grid grid-cols-[1fr_auto] gap-x-3 text-xs/5 max-sm:*:even:order-1 max-sm:*:even:col-span-2 sm:grid-cols-[3rem_1fr_auto]">
      <strong>Step {step}</strong>
      {call ? (
        <span className="font-mono">
          {call.tool}({clipLine(call.input, 140)}){others.length > 0 && ` and ${others.length} more`}
          <span className="block text-muted">→ {clipLine(call.result ?? '', 200)}</span>
        </span>
      ) : (
        <span>Answer: {clipLine(text, 200)}</span>
      )}
      <span className="text-muted tabular-nums">{costUsd !== null && formatUsd(costUsd)}</span>
    </span>
  );
}

function StepQuestion({ attempt }: { attempt: Attempt }) {
  const { value: rows = [], error } = useAsync(() => engine().runAsSet(attempt.base), [attempt.base]);
  // A step that was retried has several turns, and the last is the one that counts.
  const turns = new Map(
    rows.flatMap((row) => (row.kind === 'turn' && row.purpose === 'step' ? [[row.step, row]] : [])),
  );
  const choices = [...turns].slice(0, MOST_STEPS).map(([step, turn]): [number, ReactNode] => {
    return [step, <StepSummary key={step} turn={turn} />];
  });
  return error ? <ErrorText>{error}</ErrorText> : <Question attempt={attempt} name="step" choices={choices} />;
}

function startFixing(): void {
  closeDialog();
  showPane('lesson');
}

export function ExplainDialog({ draft: { attempt } }: { draft: AttemptDraft }) {
  const { cause, step } = attempt.base.lesson ?? {};
  const needsCause = isUnanswered(attempt, 'cause');
  const isDone = !needsCause && !isUnanswered(attempt, 'step');
  const causes = cause?.choices.map(({ text }, index): [number, ReactNode] => [
    index,
    <Prose key={index} text={text} />,
  ]);
  return (
    <Dialog
      wide
      title="Explain what happened"
      lead="These questions are about the first run, before any change. A wrong answer does not lower your mark."
      footer={
        isDone ? (
          <Button look="primary" icon={ArrowRight} onClick={startFixing}>
            {attempt.solved ? 'Back to the lesson' : 'Now fix it'}
          </Button>
        ) : (
          <Button onClick={closeDialog}>Look at the run again</Button>
        )
      }
    >
      <PredictionResult attempt={attempt} />
      {causes && <Question attempt={attempt} name="cause" choices={causes} />}
      {/* The question about the step would give the cause away. */}
      {step && !needsCause && <StepQuestion attempt={attempt} />}
    </Dialog>
  );
}
