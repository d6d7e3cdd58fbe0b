import { plural } from '@/lib/core/format';
import { OFFERED_MODELS } from '@/lib/models/browser/catalog';
import { openNew } from '@/lib/page/store/documents';
import { engine } from '@/lib/page/store/engine';
import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';
import { announce, tryOrReport } from '@/lib/page/store/notices';
import { catalog, openDialog, showLesson, usePage } from '@/lib/page/store/page';
import { guardTitle } from '../playground/guards/guard-words';
import { Button, TextButton } from '../ui/button';
import { Dialog, DoneButton } from '../ui/dialog';
import { useAsync } from '../ui/use-async';
import { RunToRead } from './row-list';

/** In the Playground, where nothing is marked: a real model may not go wrong, or not in the same way. */
async function tryOnRealModel({ id, input, lesson }: AttemptDraft): Promise<void> {
  const { lesson: _story, expect: _goal, ...scenario } = input;
  const model = { ...scenario.model, provider: 'browser' as const, id: OFFERED_MODELS[0]?.id };
  await openNew({ input: { ...scenario, model }, lesson, foreign: true, edited: true });
  announce('Press Run to try this copy on a small real model, inside this page. It is free, and is not marked.', {
    label: 'Back to the lesson',
    run: () => showLesson(id),
  });
}

export function RealModelLink({ draft }: { draft: AttemptDraft }) {
  const isEmbedded = usePage(({ embedded }) => embedded);
  if (catalog().lessons.some(({ id, isRecorded }) => id === draft.lesson && isRecorded))
    return (
      <TextButton onClick={() => openDialog({ is: 'lesson', view: 'recorded' })}>See a real model do it</TextButton>
    );
  if (isEmbedded) return null;
  return <TextButton onClick={() => tryOrReport(() => tryOnRealModel(draft))}>Try it on a real model</TextButton>;
}

export function RecordedDialog({ draft }: { draft: AttemptDraft }) {
  const isEmbedded = usePage(({ embedded }) => embedded);
  const recorded = useAsync(() => engine().recordedRun(draft.lesson ?? ''), [draft.lesson]).value;
  if (!recorded) return null;
  const { model, date, tries, guard, rows } = recorded;
  const luck =
    tries === 1 ? 'on its first try' : `on try ${tries}, after ${plural(tries - 1, 'run')} that went another way`;
  return (
    <Dialog
      wide
      title="A real model does it too"
      lead={`${model}, a very small model, did this on ${date}, ${luck}. Nothing in the record was changed.`}
      footer={
        <>
          {!isEmbedded && (
            <Button onClick={() => tryOrReport(() => tryOnRealModel(draft))}>Try it on a real model</Button>
          )}
          <DoneButton />
        </>
      }
    >
      <RunToRead
        label="The recorded run"
        task={draft.attempt.base.task}
        rows={rows}
        record={{ inBrowser: true, evidence: [] }}
      />
      <p className="text-muted">
        {rows.findLast((row) => row.kind === 'turn')?.marker !== 'done' &&
          'The record stops here, with the model still going. '}
        The {guardTitle(guard)} guard would have stepped in. The run was free: the dollars are what a paid model would
        charge.
      </p>
    </Dialog>
  );
}
