'use client';

import { lazy, Suspense, useEffect } from 'react';
import { useDraft } from '@/lib/store/draft';
import { attempt } from '@/lib/store/notices';
import { LESSONS_SCREEN, usePage } from '@/lib/store/page';
import { openOwnWork, start } from '@/lib/store/start';
import type { Catalog } from '@/lib/worker/catalog';
import { EmbeddedPlayground } from '../playground/playground';
import { Button } from '../ui/button';
import { Dialogs } from './dialogs';
import { EmbeddedHeader, Header } from './header';
import { NoticeBar } from './notice-bar';
import { useScreen } from './screens';

const Presenter = lazy(() => import('../lessons/presenter'));

function BrokenLink({ message }: { message: string }) {
  return (
    <main className="m-auto flex max-w-md flex-col items-start gap-3 p-6">
      <h2 className="text-lg font-semibold">The link could not be opened</h2>
      <p role="alert" className="whitespace-pre-line wrap-anywhere">
        {message}
      </p>
      <p className="text-muted">Your own scenarios are untouched.</p>
      <Button look="primary" onClick={() => attempt(openOwnWork)}>
        Go to the playground
      </Button>
    </main>
  );
}

export function App({ catalog }: { catalog: Catalog }) {
  const embedded = usePage((state) => state.embedded);
  const linkError = usePage((state) => state.linkError);
  const draftId = useDraft(({ draft }) => draft?.id);
  useEffect(() => void attempt(() => start(catalog)), [catalog]);
  const presenting = usePage((state) => state.presenting);
  const isAttempt = useDraft(({ draft }) => !!draft?.attempt);
  const screen = useScreen();
  const Content = presenting ? Presenter : screen.Content;
  // For a moment after leaving a lesson, its attempt is still the open draft.
  const isReady = !isAttempt || screen.id === LESSONS_SCREEN;
  const isOpen = draftId !== undefined && !linkError;
  return (
    <div className="flex h-dvh flex-col">
      {embedded ? <EmbeddedHeader /> : !presenting && <Header isOpen={isOpen} />}
      {linkError && <BrokenLink message={linkError} />}
      <Suspense>{isOpen && isReady && (embedded ? <EmbeddedPlayground /> : <Content />)}</Suspense>
      <noscript className="m-auto p-6">Reins runs wholly in the browser, so it needs JavaScript.</noscript>
      <Dialogs />
      <NoticeBar />
    </div>
  );
}
