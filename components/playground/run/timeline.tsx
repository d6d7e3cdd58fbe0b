import { lazy, Suspense, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useVirtualList, VirtualList } from '@/components/ui/virtual-list';
import type { Row } from '@/lib/analysis/timeline-rows';
import { estimateOf } from '@/lib/core/events';
import { AgentHead, FiringNote, LogReport, UserNote } from './note-rows';
import { type ShownRecord, Turn } from './turn';

const ForkNote = lazy(() => import('@/components/compare/fork-note'));

/** Within this of the end, the reader is taken to be following the run. */
const NEAR_END_PX = 80;
const INDENT_PX = 14;
const END_PX = 24;

/** With a `record`, the rows are of a finished run from elsewhere, which is read from its start. */
export function Timeline({ rows, record }: { rows: readonly Row[]; record?: ShownRecord }) {
  const follows = useRef(!record);
  const lastTop = useRef(0);
  const [openStep, setOpenStep] = useState<number>();
  const { scroller, list } = useVirtualList(rows.length, END_PX);
  const height = list.getTotalSize();
  const largest = useMemo(
    () => rows.reduce((most, row) => (row.kind === 'turn' ? Math.max(most, estimateOf(row.size)) : most), 1),
    [rows],
  );

  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows whenever the list or its window changes size
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    // An observer reports once at the start too, before the next paint.
    const observer = new ResizeObserver(() => {
      if (follows.current) element.scrollTop = element.scrollHeight;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [height]);

  const focus = record?.focus;
  // biome-ignore lint/correctness/useExhaustiveDependencies: it moves only when it is asked to
  useEffect(() => {
    const index = rows.findIndex((row) => row.kind === 'turn' && row.step === focus?.step);
    if (focus) list.scrollToIndex(index, { align: 'start' });
  }, [focus]);

  function noteScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    const isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
    // The list grows faster than it scrolls, so only a move upwards means that the reader has left the end.
    if (isAtEnd || scrollTop < lastTop.current) follows.current = isAtEnd && !record;
    lastTop.current = scrollTop;
  }

  function toggle(calledAt: number): void {
    follows.current = false;
    setOpenStep(openStep === calledAt ? undefined : calledAt);
  }

  function content(row: Row) {
    if (row.kind === 'firing') return <FiringNote row={row} isWhatIf={!!record && !record.runId} />;
    if (row.kind === 'fork')
      return (
        <Suspense>
          <ForkNote row={row} />
        </Suspense>
      );
    if (row.kind === 'report') return <LogReport text={row.text} />;
    if (row.kind === 'user') return <UserNote text={row.text} />;
    if (row.kind === 'agent') return <AgentHead row={row} />;
    return (
      <Turn
        row={row}
        record={record}
        largest={largest}
        open={openStep === row.calledAt}
        onToggle={() => toggle(row.calledAt)}
      />
    );
  }

  return (
    <VirtualList
      scroller={scroller}
      list={list}
      items={rows}
      aria-label="Timeline"
      onScroll={(event) => noteScroll(event.currentTarget)}
      className="run-column @container min-h-0 grow overflow-y-auto -outline-offset-2"
      rowClassName="flex"
    >
      {(row) => (
        <>
          {row.depth > 0 && (
            <span className="mr-2 shrink-0 border-r-2 border-violet/40" style={{ width: row.depth * INDENT_PX }} />
          )}
          <div className="min-w-0 grow py-1">{content(row)}</div>
        </>
      )}
    </VirtualList>
  );
}
