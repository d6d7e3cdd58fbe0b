import clsx from 'clsx';
import { Lightbulb, TriangleAlert } from 'lucide-react';
import { formatPath, type Path, startsWith } from '@/lib/core/paths';
import { edit, useDraft, useLocked } from '@/lib/page/store/draft';
import { TextButton } from '../ui/button';

/** Beside a part of a form: the names in it that lead nowhere, and what in it cannot be checked. */
export function LintNotes({ path }: { path: Path }) {
  const findings = useDraft(({ inspection }) => inspection?.findings) ?? [];
  const isCurrent = useDraft(({ draft, inspected }) => draft?.input === inspected);
  const locked = useLocked(path);
  const notes = locked
    ? []
    : findings.filter((finding) => !finding.fix && !finding.blank && startsWith(finding.path, path));
  return notes.map(({ level, summary, why, path: place }) => {
    const Icon = level === 'warning' ? TriangleAlert : Lightbulb;
    return (
      <div key={formatPath(place) + summary} role="status" className="flex gap-1.5 text-xs wrap-anywhere text-muted">
        <Icon aria-hidden className={clsx('mt-0.5 size-3 shrink-0', level === 'warning' && 'text-amber')} />
        <p>
          <span className={clsx('font-medium', level === 'warning' && 'text-amber')}>{summary}.</span> {why}{' '}
          {level === 'warning' && place.at(-2) === 'required' && (
            <TextButton disabled={!isCurrent} onClick={() => edit(place, undefined)}>
              Stop requiring it
            </TextButton>
          )}
        </p>
      </div>
    );
  });
}
