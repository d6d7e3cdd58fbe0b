import { estimatedTokens } from '@/lib/core/events';
import type { Row } from '@/lib/run/timeline-rows';
import { AgentHead, FiringNote, LogReport } from '../playground/run/note-rows';
import { type ShownRecord, Turn } from '../playground/run/turn';

interface RowsProps {
  rows: readonly Row[];
  record?: ShownRecord;
}

/** A whole run with its task, for a dialog. */
export function RunToRead({ label, task, ...run }: RowsProps & { label: string; task: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section tabIndex={0} aria-label={label} className="flex flex-col gap-3">
      <p className="font-semibold wrap-anywhere">“{task}”</p>
      <RowList {...run} />
    </section>
  );
}

/** A timeline that is only to be read, from its row `from` on. */
export function RowList({ rows, record, from = 0 }: RowsProps & { from?: number }) {
  const largest = rows.reduce(
    (most, row) => (row.kind === 'turn' ? Math.max(most, estimatedTokens(row.size)) : most),
    1,
  );
  return (
    <ol className="@container flex flex-col gap-2">
      {rows.slice(from).map((row, index) => (
        <li key={from + index} className="motion-safe:animate-arrive" style={{ marginLeft: `${row.depth}rem` }}>
          {row.kind === 'turn' && <Turn row={row} record={record} largest={largest} open={false} />}
          {row.kind === 'firing' && <FiringNote row={row} />}
          {row.kind === 'agent' && <AgentHead row={row} />}
          {row.kind === 'report' && <LogReport text={row.text} />}
        </li>
      ))}
    </ol>
  );
}
