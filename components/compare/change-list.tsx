import type { SetupChange } from '@/lib/core/events';
import { formatCount } from '@/lib/core/format';

const MOST_LISTED = 50;

export function ChangeList({ changes }: { changes: readonly SetupChange[] }) {
  return (
    <ul aria-label="Changes to the set-up" className="flex flex-col gap-1 text-xs/5 wrap-anywhere empty:hidden">
      {changes.slice(0, MOST_LISTED).map(({ path, before, after }) => (
        <li key={path}>
          <code className="font-semibold">{path}</code>{' '}
          {before !== undefined && <del className="bg-red-soft text-red">{before || '(empty)'}</del>} →{' '}
          {after === undefined ? (
            'removed'
          ) : (
            <ins className="bg-green-soft text-green no-underline">{after || '(empty)'}</ins>
          )}
        </li>
      ))}
      {changes.length > MOST_LISTED && <li>…and {formatCount(changes.length - MOST_LISTED)} more</li>}
    </ul>
  );
}
