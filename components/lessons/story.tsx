import type { ReactNode } from 'react';
import { useDraft } from '@/lib/page/store/draft';
import { useRun } from '@/lib/page/store/run';
import { Prose } from '../ui/field';
import { Fold } from '../ui/fold';
import { Callout } from '../ui/tones';

export function Story({ text }: { text: string }) {
  return (
    <p className="leading-relaxed whitespace-pre-line">
      <Prose text={text} />
    </p>
  );
}

export function Goal({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <Callout tone="violet" className="flex flex-col items-start">
      <h3 className="text-xs font-semibold uppercase">Goal</h3>
      <p className="whitespace-pre-line text-ink">
        <Prose text={text} />
      </p>
      {children}
    </Callout>
  );
}

/** For the embedded view. The story folds away once there is a run, to leave room for its steps. */
export function StoryAndGoal() {
  const { story = '', goal = '' } = useDraft(({ draft }) => draft?.input.lesson) ?? {};
  const hasRun = useRun(({ summary }) => !!summary);
  return (
    <section aria-label="Lesson" className="flex flex-col gap-2 wrap-anywhere">
      <Fold key={String(hasRun)} title="The story" startsOpen={!hasRun}>
        <Story text={story} />
      </Fold>
      <Goal text={goal} />
    </section>
  );
}
