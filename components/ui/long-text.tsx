import clsx from 'clsx';
import { useState } from 'react';
import { formatCount } from '@/lib/core/format';
import { TextButton } from './button';

/** Any text, as text. A huge one is shown a page at a time, because laying out megabytes would freeze the tab. */
export function LongText({ text, page = 20_000, className }: { text: string; page?: number; className?: string }) {
  const [from, setFrom] = useState(0);
  const to = Math.min(from + page, text.length);
  return (
    <div className="min-w-0">
      <pre className={clsx('font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere', className)}>
        {text.slice(from, to)}
      </pre>
      {text.length > page && (
        <p className="flex flex-wrap items-center gap-x-3 text-xs text-muted">
          Characters {formatCount(from + 1)} to {formatCount(to)} of {formatCount(text.length)}
          {from > 0 && <TextButton onClick={() => setFrom(from - page)}>Earlier</TextButton>}
          {to < text.length && <TextButton onClick={() => setFrom(to)}>Further</TextButton>}
        </p>
      )}
    </div>
  );
}
