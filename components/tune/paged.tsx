import { useState } from 'react';
import { formatCount } from '@/lib/core/format';
import { TextButton } from '../ui/button';

/** One page of a list that may hold thousands, and the line that turns it. */
export function usePaged<Item>(items: readonly Item[], size: number, what: string) {
  const [wanted, setPage] = useState(0);
  const page = Math.min(wanted, Math.max(0, Math.ceil(items.length / size) - 1));
  const from = page * size;
  const to = Math.min(from + size, items.length);
  const pager = items.length > size && (
    <p className="flex flex-wrap items-center gap-x-3 text-xs text-muted">
      {formatCount(from + 1)} to {formatCount(to)} of {formatCount(items.length)}
      {from > 0 && <TextButton onClick={() => setPage(page - 1)}>Earlier {what}</TextButton>}
      {to < items.length && <TextButton onClick={() => setPage(page + 1)}>Further {what}</TextButton>}
    </p>
  );
  return { shown: items.slice(from, to), from, pager, show: (index: number) => setPage(Math.floor(index / size)) };
}
