import { lazy, Suspense } from 'react';
import { Button, TextButton } from '@/components/ui/button';
import { clip } from '@/lib/core/format';
import { useDraft, useLocked } from '@/lib/page/store/draft';
import { openDialog, useIsFirstLook } from '@/lib/page/store/page';
import { usesRealModel } from '@/lib/scenario/real-parts';
import { LoopPicture } from './loop-picture';

const WarningList = lazy(() => import('./warning-list'));

/** What stands between this scenario and a run, and what a real one could cost. */
export function SetupWarnings() {
  const inspection = useDraft((state) => state.inspection);
  if (!inspection) return null;
  const { problems, needsVocabulary, price, live } = inspection;
  const hasAny = problems.length > 0 || needsVocabulary || price === null || live;
  return <Suspense>{hasAny && <WarningList inspection={inspection} />}</Suspense>;
}

const CENTRED =
  'run-column flex grow flex-col items-center justify-center-safe gap-5 overflow-y-auto pb-16 text-center';

function Welcome({ isEdited }: { isEdited: boolean }) {
  return (
    <div className={CENTRED}>
      <h2 className="max-w-lg text-2xl font-bold tracking-tight text-balance">
        Reins shows why AI agents run away, and what stops them.
      </h2>
      <p className="max-w-md text-base text-pretty text-muted">
        Press <strong className="text-ink">Run</strong> to{' '}
        {isEdited
          ? 'give the agent your task, and watch what it costs.'
          : 'watch an agent get stuck in a loop. Its cost climbs until a guard stops it.'}{' '}
        The model is a simulation, so you pay nothing.
      </p>
      <LoopPicture />
      <TextButton onClick={() => openDialog({ is: 'first-loop' })}>
        New to agents? See how one works, in 2 minutes
      </TextButton>
    </div>
  );
}

export function BeforeRun() {
  const isFirstLook = useIsFirstLook();
  const isEdited = useDraft(({ draft }) => !!draft?.edited);
  const task = useDraft(({ draft }) => draft?.input.task ?? '');
  const isReal = useDraft(({ draft }) => !!draft && (usesRealModel(draft.input) || !!draft.input.supportModel));
  const hasTools = useDraft(({ draft }) => !!(draft?.input.tools?.length || draft?.input.agents));
  const offersTools = !useLocked(['tools']) && !hasTools;
  if (isFirstLook) return <Welcome isEdited={isEdited} />;
  return (
    <div className={CENTRED}>
      <LoopPicture />
      <div className="flex max-w-md flex-col gap-2">
        <h2 className="text-lg font-semibold text-balance wrap-anywhere empty:hidden">
          {task && `“${clip(task, 160)}”`}
        </h2>
        {offersTools ? (
          <>
            <p className="text-pretty text-muted">Write a task of your own, and give the agent tools for it.</p>
            <Button className="self-center" onClick={() => openDialog({ is: 'attach' })}>
              Give it tools
            </Button>
          </>
        ) : (
          <p className="text-pretty text-muted">
            Press <strong className="text-ink">Run</strong> to give the agent this task. Watch the cost climb, and see
            what stops it.
            {!isReal && ' The model is a simulation, so it really costs nothing.'}
          </p>
        )}
      </div>
    </div>
  );
}
