import { ArrowRight } from 'lucide-react';
import { engine } from '@/lib/page/store/engine';
import { type AttemptDraft, listAttempts, nextLesson } from '@/lib/page/store/lessons/attempts';
import { useMark } from '@/lib/page/store/lessons/mark';
import { closeDialog, LESSONS_SCREEN, showLesson, showScreen, usePage } from '@/lib/page/store/page';
import { Button } from '../ui/button';
import { Dialog, DoneButton } from '../ui/dialog';
import { Prose, Section } from '../ui/field';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';
import { BeforeAfter } from './before-after';
import { LearnerChanges } from './learner-changes';
import { WorkLink } from './lesson-link';
import { ReasonField } from './questions';
import { RealModelLink } from './real-model';
import { isUnanswered, showQuestions } from './stages';
import { TakeHome } from './take-home';

function NextLessonButtons({ draft: { lesson, attempt } }: { draft: AttemptDraft }) {
  const attempts = useAsync(listAttempts, []).value;
  const isEmbedded = usePage(({ embedded }) => embedded);
  const { assignment } = attempt;
  if (isEmbedded && !assignment) return <DoneButton />;
  const next = assignment ?? (lesson && attempts && nextLesson(attempts, lesson));
  return (
    <>
      <Button onClick={closeDialog}>Stay here</Button>
      <Button
        look="primary"
        icon={ArrowRight}
        onClick={() => (next ? showLesson(next.id) : showScreen(LESSONS_SCREEN))}
      >
        {assignment ? 'The assignment' : next ? 'Next lesson' : 'All lessons'}
      </Button>
    </>
  );
}

export function SolvedDialog({ draft }: { draft: AttemptDraft }) {
  const { lesson, attempt } = draft;
  const { base, sentBack } = attempt;
  const { input, mark } = useMark().marked ?? {};
  const otherFixes = useAsync(
    async () => (lesson && input ? engine().otherFixes(lesson, input) : []),
    [lesson, input],
  ).value;
  if (!input || !mark) return null;
  const { takeaway } = base.lesson ?? {};
  return (
    <Dialog
      wide
      title={`Solved: ${base.name ?? 'this lesson'}`}
      footer={sentBack ? undefined : <NextLessonButtons draft={draft} />}
    >
      <BeforeAfter mark={mark} />
      {!sentBack && (isUnanswered(attempt, 'cause') || isUnanswered(attempt, 'step')) && (
        <Callout tone="violet" className="flex flex-wrap items-center justify-between gap-2">
          You fixed it. Before you read on: can you say why it went wrong?
          <Button className="text-ink" onClick={showQuestions}>
            Answer the questions
          </Button>
        </Callout>
      )}
      {!sentBack && <ReasonField attempt={attempt} />}
      {takeaway && (
        <Callout tone="green" className="text-base whitespace-pre-line">
          <Prose text={takeaway} />
        </Callout>
      )}
      {base.lesson && <TakeHome lesson={base.lesson} />}
      <RealModelLink draft={draft} />
      <Section title="What was changed">
        <LearnerChanges base={base} input={input} />
      </Section>
      {!!otherFixes?.length && (
        <Section title="Other fixes that work">
          <ul className="list-disc pl-5 text-muted">
            {otherFixes.map((name) => (
              <li key={name}>{name}</li>
            ))}
          </ul>
        </Section>
      )}
      {!sentBack && <WorkLink label="Solved link, to send back" draft={{ ...draft, input }} />}
    </Dialog>
  );
}
