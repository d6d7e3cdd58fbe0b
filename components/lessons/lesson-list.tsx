import clsx from 'clsx';
import {
  ArrowLeftRight,
  ArrowRight,
  BadgeDollarSign,
  CircleHelp,
  ClipboardList,
  Copy,
  Drama,
  FolderTree,
  Ghost,
  GraduationCap,
  History,
  Layers,
  ListChecks,
  MailWarning,
  Microscope,
  PackageX,
  ReceiptText,
  SearchX,
  SlidersHorizontal,
  SquareTerminal,
  Trash2,
  Users,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plural } from '@/lib/core/format';
import { findStop, PATH, totalMinutes } from '@/lib/lessons/path';
import {
  type AttemptDraft,
  forgetAttempts,
  lessonsOfAssignment,
  listAttempts,
  nextLesson,
} from '@/lib/page/store/lessons/attempts';
import { tryOrReport } from '@/lib/page/store/notices';
import { catalog, HOME, openDialog, showLesson, showScreen } from '@/lib/page/store/page';
import { UNTITLED } from '../shell/scenario-menu';
import { Button, IconButton, TextButton } from '../ui/button';
import { Confirmed } from '../ui/confirmed';
import { formatTime } from '../ui/format-time';
import { TONES } from '../ui/tones';
import { useAsync } from '../ui/use-async';
import { LessonCard } from './lesson-card';

/** In the order of the lessons. */
const ICONS = [
  PackageX,
  ReceiptText,
  FolderTree,
  SearchX,
  ArrowLeftRight,
  History,
  CircleHelp,
  Ghost,
  BadgeDollarSign,
  SquareTerminal,
  Copy,
  Drama,
  Layers,
  Microscope,
  Users,
  SlidersHorizontal,
  MailWarning,
];
const GROUP_TONES = [TONES.blue, TONES.violet, TONES.pink, TONES.amber];

function LessonIcon({ index, group, minutes }: { index: number; group: number; minutes: number }) {
  const Icon = ICONS[index] ?? GraduationCap;
  return (
    <>
      <span className={clsx('grid size-9 place-items-center rounded-lg', GROUP_TONES[group % GROUP_TONES.length])}>
        <Icon aria-hidden className="size-5" />
      </span>
      Lesson {index + 1} · {minutes} min
    </>
  );
}

function LessonGroup({ title, aside, children }: { title: string; aside?: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <div className="flex flex-wrap items-baseline gap-x-3">
        <h2 className="text-base font-semibold">{title}</h2>
        {aside && <p className="text-muted">{aside}</p>}
      </div>
      <ul className="grid gap-3 sm:grid-cols-2 lg:grid-cols-4">{children}</ul>
    </section>
  );
}

function FirstLoopCard() {
  return (
    <li className="flex flex-col items-start gap-1 rounded-xl border border-dashed border-edge p-4">
      <p className="mb-1.5 flex min-h-9 items-center text-xs text-muted">New to agents? · 2 min</p>
      <h3 className="text-[0.9375rem]/5 font-semibold">How an agent works</h3>
      <TextButton onClick={() => openDialog({ is: 'first-loop' })}>Walk through one good run</TextButton>
    </li>
  );
}

function NextUp({ attempts }: { attempts: AttemptDraft[] }) {
  const { lessons } = catalog();
  const next = nextLesson(attempts);
  if (!next)
    return (
      <p className="rounded-xl bg-green-soft p-5 text-base font-semibold text-green">
        All {lessons.length} are solved. Now check your own agent: the Playground says whether a scenario is ready for
        real use.
      </p>
    );
  const isStarted = attempts.some(({ id, edited }) => id === next.id && edited);
  return (
    <div className="flex flex-col items-start gap-1.5 rounded-xl border border-ink bg-panel p-5">
      <p className="text-xs font-semibold text-muted uppercase">Next up</p>
      <p className="text-lg/6 font-semibold">{next.name}</p>
      <p className="mb-1.5 text-muted">{findStop(next.id)?.question}</p>
      <Button look="primary" icon={ArrowRight} onClick={() => showLesson(next.id)}>
        {isStarted ? 'Continue' : 'Start'} lesson {lessons.indexOf(next) + 1}
      </Button>
    </div>
  );
}

function makeLesson(): void {
  showScreen(HOME);
  openDialog({ is: 'lesson', view: 'make' });
}

function Teaching() {
  return (
    <div className="flex flex-wrap items-center gap-2 border-t pt-4 md:col-span-2">
      <p className="grow basis-80 text-muted">
        <strong className="text-ink">Teaching?</strong> Send lessons as one link, and mark what comes back.
      </p>
      <Button icon={GraduationCap} onClick={makeLesson}>
        Make a lesson
      </Button>
      <Button icon={ClipboardList} onClick={() => openDialog({ is: 'lesson', view: 'assign' })}>
        Make an assignment
      </Button>
      <Button icon={ListChecks} onClick={() => openDialog({ is: 'lesson', view: 'class' })}>
        Mark a class
      </Button>
    </div>
  );
}

export function LessonList() {
  const [removals, setRemovals] = useState(0);
  const attempts = useAsync(listAttempts, [removals]).value;
  if (!attempts) return null;
  const { lessons } = catalog();
  const attemptAt = (id: string) => attempts.find((each) => each.id === id);
  const own = lessons.flatMap(({ id }) => attemptAt(id) ?? []);
  const others = attempts.filter((each) => !own.includes(each) && !each.attempt.assignment?.position);
  const forget = (drafts: AttemptDraft[]) =>
    tryOrReport(() => forgetAttempts(drafts.map(({ id }) => id))).then(() => setRemovals(removals + 1));
  const fromLink = (draft: AttemptDraft) => {
    const { base, assignment } = draft.attempt;
    const parts = lessonsOfAssignment(attempts, assignment?.id);
    const name = assignment?.title ?? base.name ?? UNTITLED;
    const card = assignment
      ? { id: assignment.id, summary: `An assignment of ${plural(parts.length, 'lesson')}` }
      : { id: draft.id, summary: base.lesson?.goal ?? '', draft };
    const opened = formatTime(draft.savedAt);
    return (
      <LessonCard key={draft.id} name={name} emblem={opened} {...card}>
        <Confirmed label="Remove" onConfirm={() => forget(assignment ? parts : [draft])}>
          {(ask) => <IconButton small label={`Remove ${name}`} icon={Trash2} className="relative z-1" onClick={ask} />}
        </Confirmed>
      </LessonCard>
    );
  };
  return (
    <main className="relative min-h-0 grow overflow-y-auto">
      <div className="mx-auto flex max-w-6xl flex-col gap-8 px-4 py-6 sm:py-10">
        <div className="grid items-center gap-x-12 gap-y-5 md:grid-cols-2">
          <div className="flex flex-col gap-3">
            <h2 className="text-2xl font-bold tracking-tight">Predict it. Watch it. Fix it.</h2>
            <p className="text-base text-muted">
              Each lesson shows one way that an agent goes wrong, and ends with code that you can use. The model is a
              simulation, so you need no key.
            </p>
            <div aria-hidden className="mt-1 flex gap-1">
              {lessons.map(({ id }) => (
                <span
                  key={id}
                  className={clsx('h-2 grow rounded-full', attemptAt(id)?.attempt.solved ? 'bg-green' : 'bg-line')}
                />
              ))}
            </div>
            <p className="flex min-h-7 items-center justify-between gap-2 text-muted">
              {own.filter((each) => each.attempt.solved).length} of {lessons.length} solved
              {own.length > 0 && (
                <Confirmed label="Forget all my work" onConfirm={() => forget(own)}>
                  {(ask) => <TextButton onClick={ask}>Reset progress</TextButton>}
                </Confirmed>
              )}
            </p>
          </div>
          <NextUp attempts={attempts} />
          <Teaching />
        </div>
        <LessonGroup title="From your teacher">
          {others.filter((each) => !each.attempt.sentBack).map(fromLink)}
        </LessonGroup>
        {PATH.map(({ title, stops }, group) => (
          <LessonGroup key={title} title={title} aside={`about ${totalMinutes(stops)} minutes`}>
            {group === 0 && <FirstLoopCard />}
            {stops.map(({ id, minutes, question }) => {
              const index = lessons.findIndex((lesson) => lesson.id === id);
              const emblem = <LessonIcon index={index} group={group} minutes={minutes} />;
              const name = lessons[index]?.name ?? id;
              return (
                <LessonCard key={id} id={id} name={name} summary={question} emblem={emblem} draft={attemptAt(id)} />
              );
            })}
          </LessonGroup>
        ))}
        <LessonGroup title="Sent back to you">
          {others.filter((each) => each.attempt.sentBack).map(fromLink)}
        </LessonGroup>
      </div>
    </main>
  );
}
