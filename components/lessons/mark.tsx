import { ArrowRight, PartyPopper } from 'lucide-react';
import { currentDraft, edit, useDraft } from '@/lib/page/store/draft';
import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';
import { useMark } from '@/lib/page/store/lessons/mark';
import { announce, dismissUnlessFailure } from '@/lib/page/store/notices';
import { openDialog, showPane } from '@/lib/page/store/page';
import { useRun } from '@/lib/page/store/run';
import { isSameValue } from '@/lib/scenario/edits/changes';
import { Button, TextButton } from '../ui/button';
import { ErrorText, Prose, Section } from '../ui/field';
import { Badge, Callout } from '../ui/tones';
import { Checks } from './checks';
import { PredictionResult } from './questions';
import { showQuestions, useStage } from './stages';
import { useAttempt } from './use-attempt';

const WHERE_TO_BEGIN = 'Your turn: change a guard, a tool or the prompt. Anything with a lock must stay as it is.';

const showEnding = () => openDialog({ is: 'lesson', view: 'solved' });

export function SolvedBar() {
  const passed = useMark(({ marked }) => marked?.mark?.passed);
  const { lesson, attempt } = useAttempt() ?? {};
  const isFromTeacher = !lesson && !attempt?.sentBack;
  return (
    passed && (
      <Callout tone="green" className="flex flex-wrap items-center gap-2 motion-safe:animate-arrive">
        <PartyPopper aria-hidden className="size-4" />
        <strong className="grow text-base">{attempt?.sentBack ? 'Their changes solve it' : 'Solved'}</strong>
        <Button look="primary" onClick={showEnding}>
          {isFromTeacher ? 'Review and send back' : 'See why it works'}
        </Button>
      </Callout>
    )
  );
}

const PARTS = [
  ['system', 'the prompt'],
  ['tools', 'the tools'],
  ['guards', 'the guards'],
] as const;

/** A change that did not help still counts against the limit, and nobody remembers the text that it replaced. */
function PutBack({ draft: { id, input, attempt } }: { draft: AttemptDraft }) {
  return PARTS.filter(([key]) => !isSameValue(attempt.base[key], input[key])).map(([key, title]) => {
    function putBack(): void {
      edit([key], attempt.base[key]);
      const undo = () => currentDraft().id === id && edit([key], input[key]);
      announce(`Your changes to ${title} are gone.`, { label: 'Undo', run: undo });
      // After the next change the notice would be untrue, and its Undo would lose that change.
      const stop = useDraft.subscribe(({ draft }, before) => {
        if (draft?.input === before.draft?.input) return;
        dismissUnlessFailure();
        stop();
      });
    }
    return (
      <TextButton key={key} className="text-xs" onClick={putBack}>
        Put {title} back
      </TextButton>
    );
  });
}

/** Stands under the run's verdict, where the learner is looking when the run ends. */
export function MarkBanner() {
  const { mark, input } = useMark().marked ?? {};
  const draft = useAttempt();
  const stage = useStage(draft);
  const isAsked = useRun(({ summary }) => !!summary?.waits.some(({ kind }) => kind === 'question'));
  if (!draft) return null;
  const { attempt } = draft;
  const reply = isAsked && !mark?.passed && attempt.base.lesson?.script?.replies?.[0];
  const unmet = !reply && mark?.checks.find(({ ok }) => !ok);
  // The replies to a prediction describe the run before any change.
  const isUnchanged = isSameValue(attempt.base, input);
  const notes = stage === 'Fix' && isUnchanged ? [WHERE_TO_BEGIN] : mark?.notes;
  return (
    <section aria-label="Result" aria-live="polite" className="empty:hidden">
      {stage === 'Predict' && (
        <Callout tone="violet">Before you run it, read the lesson and make your prediction.</Callout>
      )}
      <SolvedBar />
      {reply && <Callout tone="violet">The agent has a question, and you are the user. Reply: “{reply}”</Callout>}
      {unmet && (
        <div className="flex flex-col gap-1.5 rounded-xl border border-amber bg-panel p-3">
          {stage === 'Explain' && isUnchanged && <PredictionResult attempt={attempt} />}
          <p className="line-clamp-4">
            <strong className="text-amber">Not solved yet.</strong> {unmet.text}
          </p>
          {notes?.map((note) => (
            <p key={note}>
              <Prose text={note} />
            </p>
          ))}
          <div className="flex flex-wrap items-center gap-x-3">
            {!attempt.sentBack && <PutBack draft={draft} />}
            {stage === 'Explain' ? (
              <Button look="primary" icon={ArrowRight} className="ml-auto" onClick={showQuestions}>
                Explain why it happened
              </Button>
            ) : (
              <Button small className="ml-auto lg:hidden" onClick={() => showPane('lesson')}>
                {attempt.base.lesson?.hints?.length ? 'Hints' : 'The goal'}
              </Button>
            )}
          </div>
        </div>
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
