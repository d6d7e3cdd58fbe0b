import { Layers, ListOrdered, ScrollText } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Segments } from '@/components/ui/segments';
import { useRun } from '@/lib/store/run';
import { SpendAlert } from '../cost/spend-line';
import { BeforeRun, SetupWarnings } from './before-run';
import { Toolbar } from './toolbar';
import { Verdict } from './verdict';

const RunTimeline = lazy(() => import('./run-timeline'));
const Waits = lazy(async () => ({ default: (await import('./waits')).Waits }));
const ContextTab = lazy(async () => ({ default: (await import('./context-view')).ContextTab }));
const LogTab = lazy(async () => ({ default: (await import('./log-tab')).LogTab }));

const VIEWS = [
  ['timeline', 'Timeline', ListOrdered],
  ['context', 'Context', Layers],
  ['log', 'Log', ScrollText],
] as const;

export function RunPanel({ compact, underVerdict }: { compact?: boolean; underVerdict?: ReactNode }) {
  const [view, setView] = useState<(typeof VIEWS)[number][0]>('timeline');
  const runId = useRun(({ summary }) => summary?.id);
  const isWaiting = useRun(({ summary }) => summary?.activity === 'waiting' && !summary.viewOnly);
  return (
    <div className="flex h-full min-h-0 flex-col gap-2.5 pt-3">
      <div className="run-column @container flex flex-wrap items-center gap-1.5 max-sm:gap-1">
        <Toolbar />
        {runId && !compact && (
          <Segments
            className="ml-auto @max-2xl:*:px-2 @max-md:gap-0 @max-md:*:px-1.5"
            label="View"
            value={view}
            choices={VIEWS}
            onChange={setView}
          />
        )}
      </div>
      <div className="run-column flex max-h-[70%] shrink-0 flex-col gap-2 overflow-y-auto *:shrink-0">
        {!compact && <SpendAlert />}
        <SetupWarnings />
        <Verdict />
        {underVerdict}
        <Suspense>{isWaiting && <Waits />}</Suspense>
      </div>
      {!runId && <BeforeRun />}
      <Suspense>
        <RunTimeline isShown={!!runId && view === 'timeline'} />
      </Suspense>
      <Suspense>
        {runId && view === 'context' && <ContextTab runId={runId} />}
        {runId && view === 'log' && <LogTab key={runId} runId={runId} />}
      </Suspense>
    </div>
  );
}
