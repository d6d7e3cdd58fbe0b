import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useRun } from '@/lib/page/store/run';
import { SpendAlert } from '../cost/spend-line';
import { BeforeRun, SetupWarnings } from './before-run';
import type { View } from './run-timeline';
import { Toolbar } from './toolbar';
import { Verdict } from './verdict';

const RunTimeline = lazy(() => import('./run-timeline'));
const ViewTabs = lazy(async () => ({ default: (await import('./run-timeline')).ViewTabs }));
const Waits = lazy(async () => ({ default: (await import('./waits')).Waits }));
const ContextTab = lazy(async () => ({ default: (await import('./context-view')).ContextTab }));
const ReplyBox = lazy(() => import('./reply-box'));
const LogTab = lazy(async () => ({ default: (await import('./log-tab')).LogTab }));

export function RunPanel({ compact, underVerdict }: { compact?: boolean; underVerdict?: ReactNode }) {
  const [view, setView] = useState<View>('timeline');
  const runId = useRun(({ summary }) => summary?.id);
  const isWaiting = useRun(({ status }) => status === 'waiting');
  return (
    <div className="flex h-full min-h-0 flex-col gap-2.5 pt-3">
      <div className="run-column @container flex flex-wrap items-center gap-1.5 max-sm:gap-1">
        <Toolbar />
        <Suspense>
          <ViewTabs isShown={!!runId && !compact} view={view} onChange={setView} />
        </Suspense>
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
      <Suspense>{runId && !compact && view === 'timeline' && <ReplyBox runId={runId} />}</Suspense>
    </div>
  );
}
