import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Path } from '@/lib/core/paths';
import { useLocked } from '@/lib/page/store/draft';

export function LockMark() {
  return (
    <span title="Locked in this lesson" className="inline-flex shrink-0 text-muted">
      <Lock role="img" aria-label="Locked" className="size-3" />
    </span>
  );
}

/** Disables the controls within it while a lesson locks the path. */
export function Lockable({ path, children }: { path: Path; children: ReactNode }) {
  return (
    <fieldset disabled={useLocked(path)} className="contents">
      {children}
    </fieldset>
  );
}
