import { ArrowLeft, Lightbulb, Play, Presentation, Send } from 'lucide-react';
import { formatList } from '@/lib/core/format';
import {
  type AttemptDraft,
  copyToPlayground,
  isKnownLesson,
  startOver,
  updateAttempt,
} from '@/lib/page/store/lessons/attempts';
import { tryOrReport } from '@/lib/page/store/notices';
import { catalog, LESSONS_SCREEN, openDialog, present, showScreen } from '@/lib/page/store/page';
import { runAfresh, useRun } from '@/lib/page/store/run';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { UNTITLED } from '../shell/scenario-menu';
import { YamlToggle } from '../shell/yaml-toggle';
import { Button, TextButton } from '../ui/button';
import { Confirmed } from '../ui/confirmed';
import { Hint, Prose, Section } from '../ui/field';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';
import { UNKNOWN_LESSON } from './checks';
import { LearnerChanges } from './learner-changes';
import { MarkSection } from './mark';
import { Goal, Story } from './story';

function Hints({ hints, shown }: { hints: readonly string[]; shown: number }) {
  const isSpent = shown >= hints.length;
  if (hints.length === 0) return null;
  return (
    <Section title="Hints" aside={`${Math.min(shown, hints.length)} of ${hints.length}`}>
      <ol aria-live="polite" className="flex flex-col gap-1.5">
        {hints.slice(0, shown).map((hint, index) => (
          <li key={index} className="rounded-lg bg-canvas px-3 py-2 motion-safe:animate-arrive">
            <Prose text={hint} />
          </li>
        ))}
      </ol>
      <Button
        icon={Lightbulb}
        className="self-start"
        aria-disabled={isSpent}
        onClick={() => isSpent || updateAttempt({ hintsShown: shown + 1 })}
      >
        {isSpent ? 'No more hints' : shown === 0 ? 'Show a hint' : 'Another hint'}
      </Button>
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
  return `On screen, you answer the agent. For the mark a script does: it ${verdict}${answers}.`;
}

function Review({ draft }: { draft: AttemptDraft }) {
  const isKnown = useAsync(() => isKnownLesson(draft.attempt.base, draft.lesson), [draft.id]).value;
  return (
    <>
      <Callout tone="blue">
        A learner sent this back. It was marked again just now, and is not your own progress.
      </Callout>
      {isKnown === false && <Callout tone="amber">{UNKNOWN_LESSON}</Callout>}
      <MarkSection title="Their mark" />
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
  const { base, hintsShown, sentBack } = draft.attempt;
  const { story = '', goal = '', hints = [], twin } = base.lesson ?? {};
  const hasRun = useRun(({ summary }) => summary !== undefined);
  const wasAsked = useRun(
    ({ summary }) =>
      summary?.activity === 'waiting' || Object.values(summary?.fired ?? {}).some(({ action }) => action === 'ask'),
  );
  const { lessons } = catalog();
  const number = lessons.findIndex(({ id }) => id === draft.lesson) + 1;
  return (
    <div className="flex min-h-full flex-col gap-4 p-4 pt-3 wrap-anywhere">
      <div>
        <p className="flex items-center justify-between text-xs text-muted">
          <TextButton className="flex items-center gap-1" onClick={() => showScreen(LESSONS_SCREEN)}>
            <ArrowLeft aria-hidden className="size-3" /> All lessons
          </TextButton>
          {number > 0 ? `Lesson ${number} of ${lessons.length}` : "A teacher's lesson"}
        </p>
        <h2 className="mt-1 text-lg/6 font-bold tracking-tight">{base.name || UNTITLED}</h2>
        <SkipToGuards />
      </div>
      {sentBack && <Review draft={draft} />}
      <Story text={story} />
      <Goal text={goal}>
        {twin && (
          <TextButton
            className="text-xs text-violet! underline"
            onClick={() => openDialog({ is: 'lesson', view: 'twin' })}
          >
            See the healthy twin's run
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
      <div className="mt-auto flex flex-col gap-2 border-t pt-3">
        <div className="flex flex-wrap gap-1.5">
          {!sentBack && (
            <Button icon={Send} onClick={() => openDialog({ is: 'lesson', view: 'send' })}>
              Send a link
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
          <TextButton onClick={() => tryOrReport(() => copyToPlayground(draft))}>
            Open a copy in the Playground
          </TextButton>
        </div>
      </div>
    </div>
  );
}
