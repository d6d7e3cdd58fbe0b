'use client';

import { Fragment, lazy, Suspense, useEffect } from 'react';
import { useDraft } from '@/lib/page/store/draft';
import { tryOrReport } from '@/lib/page/store/notices';
import { LESSONS_SCREEN, LIVE_SCREEN, usePage } from '@/lib/page/store/page';
import { openOwnWork, start } from '@/lib/page/store/start';
import type { Catalog } from '@/lib/page/worker/catalog';
import { EmbeddedPlayground } from '../playground/playground';
import { Button } from '../ui/button';
import { Boundary } from './boundary';
import { Dialogs } from './dialogs';
import { ignoreDoublePresses } from './double-press';
import { Header } from './header';
import { keepFocus } from './keep-focus';
import { NoticeBar } from './notice-bar';
import { useScreen } from './screens';

const EmbeddedHeader = lazy(() => import('./embedded-header'));
const Presenter = lazy(() => import('../lessons/presenter'));

function BrokenLink({ message }: { message: string }) {
  return (
    <main className="m-auto flex max-w-md flex-col items-start gap-3 p-6">
      <h2 className="text-lg font-semibold">The link could not be opened</h2>
      <p role="alert" className="whitespace-pre-line wrap-anywhere">
        {message}
      </p>
      <p className="text-muted">Your own scenarios are untouched.</p>
      <Button look="primary" onClick={() => tryOrReport(openOwnWork)}>
        Go to the playground
      </Button>
    </main>
  );
}

export function App({ catalog }: { catalog: Catalog }) {
  const embedded = usePage((state) => state.embedded);
  const linkError = usePage((state) => state.linkError);
  const draftId = useDraft(({ draft }) => draft?.id);
  useEffect(() => void tryOrReport(() => start(catalog)), [catalog]);
  useEffect(keepFocus, []);
  useEffect(ignoreDoublePresses, []);
  const presenting = usePage((state) => state.presenting);
  const isAttempt = useDraft(({ draft }) => !!draft?.attempt);
  const screen = useScreen();
  const Content = presenting ? Presenter : screen.Content;
  // For a moment after leaving a lesson, its attempt is still the open draft.
  const isReady = !isAttempt || screen.id === LESSONS_SCREEN;
  const restarts = usePage((state) => state.restarts);
  const hasStarted = usePage((state) => !!state.catalog);
  const isOpen = draftId !== undefined && !linkError;
  return (
    <div className="flex h-dvh flex-col">
      {!presenting &&
        (embedded ? (
          <Suspense>
            <EmbeddedHeader />
          </Suspense>
        ) : (
          <Header isOpen={isOpen} />
        ))}
      {linkError && <BrokenLink message={linkError} />}
      <Fragment key={restarts}>
        <Boundary subject={`${screen.id} ${presenting} ${draftId}`}>
          {(isOpen || screen.id === LIVE_SCREEN) &&
            isReady &&
            (embedded && !isAttempt ? <EmbeddedPlayground /> : <Content />)}
        </Boundary>
        <Dialogs />
      </Fragment>
      {!hasStarted && (
        // It is in the page as served, and shows by itself if the scripts never arrive.
        <p className="m-auto animate-[arrive_0s_5s_backwards] p-6 text-muted">
          Reins is still loading. If nothing comes, check your connection and reload the page.
        </p>
      )}
      <noscript className="m-auto p-6">Reins runs wholly in the browser, so it needs JavaScript.</noscript>
      <NoticeBar />
    </div>
  );
}
