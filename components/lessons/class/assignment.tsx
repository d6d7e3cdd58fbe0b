import { Download } from 'lucide-react';
import { plural } from '@/lib/core/format';
import { LIMITS } from '@/lib/core/limits';
import { download, fileName } from '@/lib/page/store/downloads';
import { engine } from '@/lib/page/store/engine';
import { type AttemptDraft, lessonsOfAssignment, listAttempts, updateAttempt } from '@/lib/page/store/lessons/attempts';
import { linkToWork } from '@/lib/page/store/lessons/links';
import { showLesson } from '@/lib/page/store/page';
import { UNTITLED } from '../../shell/scenario-menu';
import { LinkField } from '../../shell/share-dialog';
import { Button } from '../../ui/button';
import { ErrorText, Field, Hint } from '../../ui/field';
import { TextInput } from '../../ui/inputs';
import { Badge } from '../../ui/tones';
import { useAsync } from '../../ui/use-async';
import { BackLink } from '../back-link';
import { toAddress } from '../lesson-link';

/** Marks the attempts as they would be sent now, since a lesson that was solved once may have been changed. */
async function markLessons(id: string | undefined) {
  const drafts = lessonsOfAssignment(await listAttempts(), id);
  const isSolved = ({ attempt, input }: AttemptDraft) =>
    engine()
      .markLesson(attempt.base, input)
      .then(({ passed }) => passed)
      .catch(() => false);
  return Promise.all(drafts.map(async (draft) => ({ draft, solved: !!draft.edited && (await isSolved(draft)) })));
}

function LessonRow({ draft, solved, isNext }: { draft: AttemptDraft; solved: boolean; isNext: boolean }) {
  const { base, answers, assignment } = draft.attempt;
  const isStarted = draft.edited || !!answers;
  const name = base.name || UNTITLED;
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <span className="text-muted tabular-nums">{Number(assignment?.position) + 1}</span>
      <div className="min-w-0 grow">
        <h3 className="font-semibold">{name}</h3>
        {solved && !answers?.reason?.trim() && <p className="text-xs text-amber">Say why your fix works.</p>}
      </div>
      {isStarted && <Badge tone={solved ? 'green' : 'amber'}>{solved ? 'solved' : 'not solved'}</Badge>}
      <Button look={isNext ? 'primary' : 'plain'} className="w-16" onClick={() => showLesson(draft.id)}>
        {isStarted ? 'Open' : 'Start'}
        <span className="sr-only"> {name}</span>
      </Button>
    </li>
  );
}

function HandBack({ first }: { first: AttemptDraft }) {
  const { assignment } = first.attempt;
  const { value: fragment, error } = useAsync(() => linkToWork(first), [assignment]);
  if (!assignment) return null;
  const { title, learner = '' } = assignment;
  const link = learner.trim() && fragment && toAddress(fragment);
  return (
    <section aria-label="Hand back" className="flex flex-col gap-3 rounded-xl border bg-panel p-4">
      <h2 className="text-base font-semibold">Hand back</h2>
      <Field label="Your name" hint={link ? undefined : 'Type your name to get a link for your teacher.'}>
        {(control) => (
          <TextInput
            autoComplete="name"
            maxLength={LIMITS.nameLength}
            value={learner}
            onChange={(name) => updateAttempt({ assignment: { ...assignment, learner: name } })}
            {...control}
          />
        )}
      </Field>
      {error && <ErrorText>{error}</ErrorText>}
      {link && (
        <>
          <LinkField label="Link for your teacher" link={link} />
          <Hint text="It holds your name, and your changes and answers in every lesson. Reins does not send it: you do." />
          <Button
            icon={Download}
            className="self-start"
            onClick={() => download(`${fileName(`${learner} ${title}`)}.txt`, new Blob([`${link}\n`]))}
          >
            Save as a file
          </Button>
        </>
      )}
    </section>
  );
}

/** `first`: the attempt at its first lesson, which is the open draft. */
export function Assignment({ first }: { first: AttemptDraft }) {
  const { id, title } = first.attempt.assignment ?? {};
  const lessons = useAsync(() => markLessons(id), [id]).value;
  if (!lessons) return null;
  const next = lessons.find(({ solved }) => !solved);
  return (
    <main className="relative min-h-0 grow overflow-y-auto">
      <div className="mx-auto flex max-w-2xl flex-col gap-4 px-4 py-6 wrap-anywhere">
        <div>
          <BackLink />
          <h2 className="text-2xl font-bold tracking-tight">{title}</h2>
          <p className="text-muted">
            {lessons.filter(({ solved }) => solved).length} of {plural(lessons.length, 'lesson')} solved. In each one,
            answer the questions, fix the agent and say why your fix works. Then hand it all back in one link.
          </p>
        </div>
        <ol aria-label="Lessons" className="divide-y rounded-xl border bg-panel">
          {lessons.map((lesson) => (
            <LessonRow key={lesson.draft.id} {...lesson} isNext={lesson === next} />
          ))}
        </ol>
        <HandBack first={first} />
      </div>
    </main>
  );
}
