import clsx from 'clsx';
import { type DragEvent, startTransition, useDeferredValue, useEffect, useRef, useState } from 'react';
import { Segments } from '@/components/ui/segments';
import { addLogs, followHistory, startAudit, useAudit } from '@/lib/page/store/audit';
import { AcrossRuns } from './across-runs';
import { LimitsPanel } from './limits-panel';
import { addGivenLogs, LogList, LogMessages, LogTools, Reading } from './logs';
import { Money } from './money';
import { Outcome } from './outcome';
import { RunTable } from './run-table';
import { RunView } from './run-view';
import { Welcome } from './welcome';

const VIEWS = [
  ['money', 'Money'],
  ['runs', 'Runs'],
  ['across', 'Across runs'],
] as const;

function Overview({ hidden }: { hidden: boolean }) {
  const view = useAudit((state) => state.view ?? 'runs');
  return (
    // Stays mounted while a run is open, so that the table keeps its order and scroll position.
    <div
      inert={hidden}
      className={clsx(
        'flex min-h-0 flex-col gap-3 p-3 sm:p-4 lg:h-full',
        view === 'money' && 'lg:overflow-y-auto',
        hidden && 'invisible absolute inset-x-0 top-0 max-lg:h-0 max-lg:overflow-hidden',
      )}
    >
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Segments label="View" value={view} choices={VIEWS} onChange={(next) => useAudit.setState({ view: next })} />
        <LogTools />
      </div>
      {view === 'money' ? <Money /> : <Outcome />}
      {view === 'runs' && <RunTable />}
      {view === 'across' && <AcrossRuns />}
      <LogList />
    </div>
  );
}

/** Pasting anywhere but in a field is the same as dropping a file. */
function readPaste({ target, clipboardData }: ClipboardEvent): void {
  if (!clipboardData || (target instanceof Element && target.closest('input, textarea, dialog'))) return;
  const text = clipboardData.getData('text');
  void addLogs(text ? [new File([text], 'Pasted log')] : [...clipboardData.files]);
}

export default function Audit() {
  const isReady = useAudit((state) => state.isReady);
  // Deferred, so that rendering thousands of runs does not block input.
  const hasRuns = useDeferredValue(useAudit(({ runs }) => runs.length > 0));
  // The limits panel renders a moment later, which halves the first render.
  const [hasLimits, setHasLimits] = useState(false);
  useEffect(() => startTransition(() => setHasLimits(hasRuns)), [hasRuns]);
  const opened = useAudit((state) => state.opened);
  const view = useAudit((state) => state.view);
  const isWide = view === 'money' && opened === undefined;
  const scroller = useRef<HTMLElement>(null);
  // On a phone, the button that leads to the next view is far down the last one.
  useEffect(() => {
    if (view) scroller.current?.scrollTo(0, 0);
  }, [view]);
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    void startAudit();
    addEventListener('paste', readPaste);
    addEventListener('popstate', followHistory);
    return () => {
      removeEventListener('paste', readPaste);
      removeEventListener('popstate', followHistory);
    };
  }, []);

  function drag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') void addGivenLogs(event.nativeEvent);
  }

  return (
    <main
      ref={scroller}
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
      className={clsx(
        'relative min-h-0 grow overflow-y-auto',
        hasRuns && 'lg:grid lg:grid-rows-1',
        hasRuns && (isWide ? 'lg:grid-cols-1' : 'lg:grid-cols-[minmax(0,1fr)_clamp(21rem,27%,28rem)]'),
        isOver && 'bg-blue-soft',
      )}
    >
      {isReady && !hasRuns && <Welcome />}
      {hasRuns && (
        <>
          <div className="flex min-h-0 min-w-0 flex-col">
            <div className="flex flex-col gap-2 px-3 pt-3 empty:hidden sm:px-4">
              <Reading />
              <LogMessages />
            </div>
            <div className="relative min-h-0 grow lg:basis-0">
              <Overview hidden={opened !== undefined} />
              {opened !== undefined && <RunView key={opened} index={opened} />}
            </div>
          </div>
          {hasLimits && !isWide && <LimitsPanel />}
        </>
      )}
    </main>
  );
}
