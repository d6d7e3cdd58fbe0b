import { lazy, Suspense } from 'react';
import { Button } from '@/components/ui/button';
import { clip } from '@/lib/core/format';
import { useDraft, useLocked } from '@/lib/page/store/draft';
import { openDialog } from '@/lib/page/store/page';
import { usesRealModel } from '@/lib/scenario/real-parts';

const WarningList = lazy(() => import('./warning-list'));

/** What stands between this scenario and a run, and what a real one could cost. */
export function SetupWarnings() {
  const inspection = useDraft((state) => state.inspection);
  if (!inspection) return null;
  const { problems, needsVocabulary, price, live } = inspection;
  const hasAny = problems.length > 0 || needsVocabulary || price === null || live;
  return <Suspense>{hasAny && <WarningList inspection={inspection} />}</Suspense>;
}

function LoopPicture() {
  const label = 'fill-ink text-[13px] font-medium';
  const note = 'fill-muted text-[11px]';
  return (
    <svg
      viewBox="0 0 380 132"
      role="img"
      aria-label="The model calls tools and reads their results, round and round. Guards stand between the two."
      className="w-full max-w-sm"
      textAnchor="middle"
    >
      <g className="fill-none stroke-edge" strokeWidth="1.5" strokeLinecap="round" strokeLinejoin="round">
        <path d="M52 48V34q0-12 12-12h84m84 0h84q12 0 12 12v12m-4-5 4 5 4-5" />
        <path d="M328 84v14q0 12-12 12H64q-12 0-12-12V86m-4 5 4-5 4 5" />
      </g>
      <g className="fill-panel stroke-line">
        <rect x="6" y="48" width="92" height="36" rx="9" />
        <rect x="282" y="48" width="92" height="36" rx="9" />
      </g>
      <rect x="148" y="6" width="84" height="32" rx="9" className="fill-red-soft" />
      <text x="52" y="71" className={label}>
        Model
      </text>
      <text x="328" y="71" className={label}>
        Tools
      </text>
      <text x="190" y="27" className={`${label} fill-red`}>
        Guards
      </text>
      <text x="104" y="15" className={note}>
        a call
      </text>
      <text x="190" y="127" className={note}>
        a result, paid for again on every later step
      </text>
    </svg>
  );
}

export function BeforeRun() {
  const task = useDraft(({ draft }) => draft?.input.task ?? '');
  const isReal = useDraft(({ draft }) => !!draft && usesRealModel(draft.input));
  const hasTools = useDraft(({ draft }) => !!(draft?.input.tools?.length || draft?.input.agents));
  const offersTools = !useLocked(['tools']) && !hasTools;
  return (
    <div className="run-column flex grow flex-col items-center justify-center-safe gap-5 overflow-y-auto pb-16 text-center">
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
