import clsx from 'clsx';
import type { Attempt } from '@/lib/page/storage/database';
import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';
import { useMark } from '@/lib/page/store/lessons/mark';
import { openDialog } from '@/lib/page/store/page';
import { useRun } from '@/lib/page/store/run';
import { judgePick, listPicks, type QuestionName } from '@/lib/scenario/lesson-answers';

const STAGES = ['Predict', 'Watch', 'Explain', 'Fix', 'Learn'] as const;
type Stage = (typeof STAGES)[number];

export const showQuestions = () => openDialog({ is: 'lesson', view: 'explain' });

/** The lesson asks this question, and the learner has not found a right answer yet. */
export function isUnanswered({ base: { lesson }, answers = {} }: Attempt, name: QuestionName): boolean {
  return !!lesson?.[name] && !listPicks(answers, name).some((pick) => judgePick(lesson, name, pick)?.right);
}

/** How far the learner has come. Undefined for a lesson with no questions, and for work that was sent back. */
export function useStage(draft: AttemptDraft | undefined): Stage | undefined {
  const hasRun = useRun(({ summary }) => summary !== undefined);
  const passed = useMark(({ marked }) => marked?.mark?.passed);
  const { predict, cause, step } = draft?.attempt.base.lesson ?? {};
  if (!draft || draft.attempt.sentBack || !(predict || cause || step)) return undefined;
  const { attempt } = draft;
  if (passed) return 'Learn';
  if (!attempt.watched && !attempt.solved) return predict && !hasRun ? 'Predict' : 'Watch';
  return isUnanswered(attempt, 'cause') || isUnanswered(attempt, 'step') ? 'Explain' : 'Fix';
}

export function Stages({ current, attempt }: { current: Stage; attempt: Attempt }) {
  const { predict, cause, step } = attempt.base.lesson ?? {};
  const reached = STAGES.indexOf(current);
  const isLeftOut = (stage: Stage) => (stage === 'Predict' && !predict) || (stage === 'Explain' && !cause && !step);
  const opens = { Explain: showQuestions, Learn: () => openDialog({ is: 'lesson', view: 'solved' }) };
  return (
    <ol aria-label="Stages" className="flex gap-1 text-xs">
      {STAGES.map(
        (stage, index) =>
          !isLeftOut(stage) && (
            <li
              key={stage}
              aria-current={stage === current ? 'step' : undefined}
              className={clsx(
                'flex-1 border-t-4 leading-6 text-muted aria-[current]:font-semibold aria-[current]:text-ink',
                index <= reached && 'border-violet',
              )}
            >
              {(stage === 'Explain' || stage === 'Learn') && index <= reached ? (
                <button type="button" className="underline underline-offset-2" onClick={opens[stage]}>
                  {stage}
                </button>
              ) : (
                stage
              )}
            </li>
          ),
      )}
    </ol>
  );
}
