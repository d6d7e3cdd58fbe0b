import { lazy, Suspense, useEffect, useMemo, useState } from 'react';
import { useVirtualList, VirtualList } from '@/components/ui/virtual-list';
import { estimatedTokens } from '@/lib/core/events';
import type { Row } from '@/lib/run/timeline-rows';
import { AgentHead, FiringNote, LogReport, Remark, UserNote } from './note-rows';
import { type ShownRecord, Turn } from './turn';
import { useFollowing } from './use-following';

const ForkNote = lazy(() => import('@/components/compare/fork-note'));

const INDENT_PX = 14;
const END_PX = 24;

/** With a `record`, the rows are of a finished run from elsewhere, which is read from its start. */
export function Timeline({ rows, record, hint }: { rows: readonly Row[]; record?: ShownRecord; hint?: string }) {
  const [openStep, setOpenStep] = useState<number>();
  const { scroller, list } = useVirtualList(rows.length, END_PX);
  const following = useFollowing(scroller, list.getTotalSize(), !record || !!record.isLive);
  const largest = useMemo(
    () => rows.reduce((most, row) => (row.kind === 'turn' ? Math.max(most, estimatedTokens(row.size)) : most), 1),
    [rows],
  );

  const focus = record?.focus;
  // biome-ignore lint/correctness/useExhaustiveDependencies: it moves only when it is asked to
  useEffect(() => {
    const index = rows.findIndex((row) => row.kind === 'turn' && row.step === focus?.step);
    if (focus) list.scrollToIndex(index, { align: 'start' });
  }, [focus]);

  function toggle(calledAt: number): void {
    following.leave();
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
    if (row.kind === 'user') return <UserNote row={row} />;
    if (row.kind === 'remark') return <Remark row={row} />;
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
      {...following.handlers}
      className="run-column @container min-h-0 grow overflow-y-auto -outline-offset-2"
      rowClassName="flex"
      footer={hint && openStep === undefined && <p className="-mt-5 h-5 truncate pl-10 text-xs text-muted">{hint}</p>}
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
