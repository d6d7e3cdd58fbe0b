import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';
import { describeChanges } from '@/lib/scenario/edits/diff';
import { Dialog } from '../ui/dialog';
import { Section } from '../ui/field';
import { LearnerChanges } from './learner-changes';
import { LessonLink } from './lesson-link';

/** The learner's work, solved or not, and the lesson as it was set. */
export function SendDialog({ draft: { input, lesson, attempt } }: { draft: AttemptDraft }) {
  const { base } = attempt;
  const hasWork = describeChanges(base, input).length > 0;
  const lead = hasWork
    ? 'Whoever opens your link sees your changes, and they are marked afresh.'
    : 'Whoever opens it starts this lesson. Once you have changed something, you can send your work from here too.';
  return (
    <Dialog title="Send a link" lead={lead}>
      {hasWork && (
        <>
          <LessonLink label="Your work, to send back" base={base} input={input} lesson={lesson} />
          <Section title="Your changes">
            <LearnerChanges base={base} input={input} />
          </Section>
        </>
      )}
      <LessonLink label="The lesson alone, to pass on" base={base} input={base} lesson={lesson} />
    </Dialog>
  );
}
