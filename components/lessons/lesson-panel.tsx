import { Lightbulb, Play, Presentation, Send } from 'lucide-react';
import { useRef } from 'react';
import { flushSync } from 'react-dom';
import { formatList, plural } from '@/lib/core/format';
import { type AttemptDraft, copyToPlayground, startOver, updateAttempt } from '@/lib/page/store/lessons/attempts';
import { isKnownLesson } from '@/lib/page/store/lessons/teacher';
import { tryOrReport } from '@/lib/page/store/notices';
import { catalog, openDialog, present, showLesson, usePage } from '@/lib/page/store/page';
import { runAfresh, useRun } from '@/lib/page/store/run';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { UNTITLED } from '../shell/scenario-menu';
import { YamlToggle } from '../shell/yaml-toggle';
import { Button, TextButton } from '../ui/button';
import { Confirmed } from '../ui/confirmed';
import { Hint, Prose, Section } from '../ui/field';
import { Fold } from '../ui/fold';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';
import { BackLink } from './back-link';
import { LearnerChanges } from './learner-changes';
import { MarkSection } from './mark';
import { AnswerList, Prediction, ReasonField } from './questions';
import { RealModelLink } from './real-model';
import { Stages, useStage } from './stages';
import { Goal, Story } from './story';

function Hints({ hints, shown }: { hints: readonly string[]; shown: number }) {
  const list = useRef<HTMLOListElement>(null);
  const isSpent = shown >= hints.length;
  if (hints.length === 0) return null;
  function showNext(): void {
    if (isSpent) return;
    flushSync(() => updateAttempt({ hintsShown: shown + 1 }));
    list.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }
  const next = (
    <Button small icon={Lightbulb} className="text-ink" aria-disabled={isSpent} onClick={showNext}>
      {isSpent ? 'No more hints' : shown === 0 ? 'Show a hint' : 'Another hint'}
    </Button>
  );
  return (
    <Section title="Hints" aside={next}>
      <ol ref={list} aria-live="polite" className="flex flex-col gap-1.5">
        {hints.slice(0, shown).map((hint, index) => (
          <li key={index} className="scroll-mb-3 rounded-lg bg-canvas px-3 py-2 motion-safe:animate-arrive">
            <Prose text={hint} />
          </li>
        ))}
      </ol>
    </Section>
  );
}

/** Describes the scripted answers that marking uses where the run on screen asks the learner. */
function scriptInWords({ lesson }: ScenarioInput): string {
  const { approvals, replies = [] } = lesson?.script ?? {};
  const approved = Object.entries(Object(approvals)).flatMap(([tool, said]) => (said === 'approve' ? tool : []));
  const verdict =
    approvals === 'approve'
      ? 'approves every call'
      : approved.length > 0
        ? `approves only ${formatList(approved)}`
        : 'denies every approval';
  const answers = replies.length > 0 ? `, and replies ${formatList(replies.map((reply) => `“${reply}”`))}` : '';
  return `Here you answer the agent. Your changes must also work when the lesson answers for you: it ${verdict}${answers}.`;
}

function Review({ draft }: { draft: AttemptDraft }) {
  const isKnown = useAsync(() => isKnownLesson(draft.attempt.base), [draft.id]).value;
  return (
    <>
      <Callout tone="blue">
        A learner sent this back. It was marked again just now, and is not your own progress.
      </Callout>
      {isKnown === false && (
        <Callout tone="amber">
          This link has its own copy of the lesson, which may have been made easier. To mark it against yours, use Mark
          a class.
        </Callout>
      )}
      <MarkSection title="Their mark" />
      <AnswerList attempt={draft.attempt} />
      <Section title="Their changes">
        <LearnerChanges base={draft.attempt.base} input={draft.input} />
      </Section>
    </>
  );
}

/** From the story, the guards are some forty presses of Tab away. A narrow screen has its panes instead. */
function SkipToGuards() {
  const skip = () => document.querySelector<HTMLElement>('[aria-label="Guardrails"] button:enabled')?.focus();
  return (
    <TextButton className="not-focus:sr-only max-lg:hidden" onClick={skip}>
      Skip to the guards
    </TextButton>
  );
}

export function LessonPanel({ draft }: { draft: AttemptDraft }) {
  const { base, hintsShown, sentBack, assignment } = draft.attempt;
  const { story = '', goal = '', hints = [], twin, predict, maxChanges } = base.lesson ?? {};
  const stage = useStage(draft);
  const isEmbedded = usePage(({ embedded }) => embedded);
  // The goal would give the prediction away.
  const isGuessing = !!predict && (stage === 'Predict' || stage === 'Watch');
  const hasRun = useRun(({ summary }) => summary !== undefined);
  const wasAsked = useRun(
    ({ summary }) =>
      summary?.activity === 'waiting' || Object.values(summary?.fired ?? {}).some(({ action }) => action === 'ask'),
  );
  const { lessons } = catalog();
  const number = lessons.findIndex(({ id }) => id === draft.lesson) + 1;
  const place = number > 0 ? `Lesson ${number} of ${lessons.length}` : "A teacher's lesson";
  return (
    <div className="flex min-h-full flex-col gap-3 p-4 pt-2 wrap-anywhere">
      <div>
        <p className="flex items-center justify-between text-xs text-muted">
          <BackLink assignment={assignment} />
          {assignment ? `Lesson ${assignment.position + 1}` : place}
        </p>
        <h2 className="text-lg/6 font-bold tracking-tight">{base.name || UNTITLED}</h2>
        <SkipToGuards />
      </div>
      {sentBack && <Review draft={draft} />}
      {stage && <Stages current={stage} attempt={draft.attempt} />}
      {predict && !isGuessing ? (
        <Fold title="The story">
          <Story text={story} />
        </Fold>
      ) : (
        <Story text={story} />
      )}
      {isGuessing ? (
        <Prediction attempt={draft.attempt} isOpen={stage === 'Predict'} />
      ) : (
        <>
          <Goal text={goal}>
            {maxChanges && <p className="font-semibold text-ink">You may make {plural(maxChanges, 'change')}.</p>}
            {twin && (
              <TextButton
                className="text-xs text-violet! underline"
                onClick={() => openDialog({ is: 'lesson', view: 'twin' })}
              >
                See the second task, which must still work
              </TextButton>
            )}
          </Goal>
          {!hasRun && !sentBack && (
            <Button look="primary" icon={Play} onClick={runAfresh}>
              {draft.edited ? 'Try your fix' : 'Watch it go wrong'}
            </Button>
          )}
          {!sentBack && <MarkSection title="Your last run" />}
          {wasAsked && <Hint text={scriptInWords(base)} />}
          {!sentBack && <Hints hints={hints} shown={hintsShown} />}
          {!sentBack && draft.edited && <ReasonField attempt={draft.attempt} />}
        </>
      )}
      <div className="mt-auto flex flex-col gap-2 border-t pt-3">
        <div className="flex flex-wrap gap-1.5">
          {!sentBack && (
            <Button
              icon={Send}
              onClick={() => (assignment ? showLesson(assignment.id) : openDialog({ is: 'lesson', view: 'send' }))}
            >
              {assignment ? 'Hand back' : 'Send a link'}
            </Button>
          )}
          <Button icon={Presentation} onClick={() => present(true)}>
            Present
          </Button>
          <YamlToggle />
        </div>
        <div className="flex flex-wrap gap-x-4 text-xs">
          {!sentBack && (
            <Confirmed label="Undo all my changes" onConfirm={() => tryOrReport(() => startOver(draft))}>
              {(ask) => <TextButton onClick={ask}>Start over</TextButton>}
            </Confirmed>
          )}
          {!isEmbedded && (
            <TextButton onClick={() => tryOrReport(() => copyToPlayground(draft))}>
              Open a copy in the Playground
            </TextButton>
          )}
          {!isGuessing && <RealModelLink draft={draft} />}
        </div>
      </div>
    </div>
  );
}
