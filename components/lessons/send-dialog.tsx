import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';
import { describeChanges } from '@/lib/scenario/edits/diff';
import { Dialog } from '../ui/dialog';
import { Section } from '../ui/field';
import { LearnerChanges } from './learner-changes';
import { LessonLink, WorkLink } from './lesson-link';

/** The learner's work, solved or not, and the lesson as it was set. */
export function SendDialog({ draft }: { draft: AttemptDraft }) {
  const { input, lesson, attempt } = draft;
  const { base, answers } = attempt;
  const hasChanges = describeChanges(base, input).length > 0;
  const hasWork = hasChanges || !!answers;
  const lead = hasWork
    ? 'Whoever opens your link sees your changes and answers, and they are marked again.'
    : 'Whoever opens it starts this lesson. Once you have changed something, you can send your work from here too.';
  return (
    <Dialog title="Send a link" lead={lead}>
      {hasWork && <WorkLink label="Your work, to send back" draft={draft} />}
      {hasChanges && (
        <Section title="Your changes">
          <LearnerChanges base={base} input={input} />
        </Section>
      )}
      <LessonLink label="The lesson alone, to pass on" base={base} lesson={lesson} />
    </Dialog>
  );
}
