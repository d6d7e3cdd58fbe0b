import { PartyPopper } from 'lucide-react';
import { useMark } from '@/lib/page/store/lessons/mark';
import { openDialog, showPane } from '@/lib/page/store/page';
import { Button } from '../ui/button';
import { ErrorText, Section } from '../ui/field';
import { Badge, Callout } from '../ui/tones';
import { Checks } from './checks';
import { useAttempt } from './use-attempt';

const showEnding = () => openDialog({ is: 'lesson', view: 'solved' });

export function SolvedBar() {
  const passed = useMark(({ marked }) => marked?.mark?.passed);
  const { lesson, attempt } = useAttempt() ?? {};
  const isFromTeacher = !lesson && !attempt?.sentBack;
  return (
    passed && (
      <Callout tone="green" className="flex flex-wrap items-center gap-2 motion-safe:animate-arrive">
        <PartyPopper aria-hidden className="size-4" />
        <strong className="grow text-base">Solved</strong>
        <Button look="primary" onClick={showEnding}>
          {isFromTeacher ? 'Review and send back' : 'See before and after'}
        </Button>
      </Callout>
    )
  );
}

/** Stands under the run's verdict, where the learner is looking when the run ends. */
export function MarkBanner() {
  const { mark } = useMark().marked ?? {};
  const hasHints = !!useAttempt()?.attempt.base.lesson?.hints?.length;
  const unmet = mark?.checks.find(({ ok }) => !ok);
  return (
    <section aria-label="Result" aria-live="polite" className="empty:hidden">
      <SolvedBar />
      {unmet && (
        <Callout tone="amber" className="flex items-center justify-between gap-3">
          <p className="line-clamp-3">
            <strong>Not solved yet.</strong> {unmet.text}
          </p>
          <Button small className="text-ink lg:hidden" onClick={() => showPane('lesson')}>
            {hasHints ? 'Hints' : 'The goal'}
          </Button>
        </Callout>
      )}
    </section>
  );
}

export function MarkSection({ title }: { title: string }) {
  const { mark, error } = useMark().marked ?? {};
  const met = mark?.checks.filter(({ ok }) => ok).length;
  const badge = mark && (
    <Badge tone={mark.passed ? 'green' : 'amber'}>
      {mark.passed ? 'solved' : `${met} of ${mark.checks.length} checks`}
    </Badge>
  );
  if (!mark && !error) return null;
  return (
    <Section title={title} aside={badge}>
      {mark && <Checks checks={mark.checks} />}
      {error && <ErrorText>{error}</ErrorText>}
    </Section>
  );
}
