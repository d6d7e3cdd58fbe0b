import { estimatedTokens } from '@/lib/core/events';
import type { Row } from '@/lib/run/timeline-rows';
import { AgentHead, FiringNote, LogReport } from '../playground/run/note-rows';
import { Turn } from '../playground/run/turn';

/** A timeline that is only to be read, from its row `from` on. */
export function RowList({ rows, from = 0 }: { rows: readonly Row[]; from?: number }) {
  const largest = rows.reduce(
    (most, row) => (row.kind === 'turn' ? Math.max(most, estimatedTokens(row.size)) : most),
    1,
  );
  return (
    <ol className="@container flex flex-col gap-2">
      {rows.slice(from).map((row, index) => (
        <li key={from + index} className="motion-safe:animate-arrive" style={{ marginLeft: `${row.depth}rem` }}>
          {row.kind === 'turn' && <Turn row={row} largest={largest} open={false} />}
          {row.kind === 'firing' && <FiringNote row={row} />}
          {row.kind === 'agent' && <AgentHead row={row} />}
          {row.kind === 'report' && <LogReport text={row.text} />}
        </li>
      ))}
    </ol>
  );
}
