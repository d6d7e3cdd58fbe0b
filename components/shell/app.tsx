'use client';

import { Suspense, useEffect } from 'react';
import { useDraft } from '@/lib/store/draft';
import { attempt } from '@/lib/store/notices';
import { usePage } from '@/lib/store/page';
import { openOwnWork, start } from '@/lib/store/start';
import type { Catalog } from '@/lib/worker/catalog';
import { EmbeddedPlayground } from '../playground/playground';
import { Button } from '../ui/button';
import { Dialogs } from './dialogs';
import { EmbeddedHeader, Header } from './header';
import { NoticeBar } from './notice-bar';
import { useScreen } from './screens';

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
  const { Content } = useScreen();
  const isOpen = draftId !== undefined && !linkError;
  return (
    <div className="flex h-dvh flex-col">
      {embedded ? <EmbeddedHeader /> : <Header isOpen={isOpen} />}
      {linkError && <BrokenLink message={linkError} />}
      <Suspense>{isOpen && (embedded ? <EmbeddedPlayground /> : <Content />)}</Suspense>
      <noscript className="m-auto p-6">Reins runs wholly in the browser, so it needs JavaScript.</noscript>
      <Dialogs />
      <NoticeBar />
    </div>
  );
}
