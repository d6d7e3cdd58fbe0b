import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

/** Folded content is not rendered, so it costs nothing until it is wanted. */
export function Fold({
  title,
  aside,
  startsOpen = false,
  children,
}: {
  title: string;
  aside?: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="group flex min-h-7 items-center gap-1 text-left text-muted hover:text-ink"
      >
        <ChevronRight aria-hidden className="size-3.5 shrink-0 group-aria-expanded:rotate-90" />
        <span className="grow">{title}</span>
        {aside && <span className="shrink-0 text-xs">{aside}</span>}
      </button>
      {open && children}
    </div>
  );
}
