import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import { plural } from '@/lib/core/format';
import { useDraft } from '@/lib/store/draft';
import { openDialog } from '@/lib/store/page';

/** The findings on one tool or, with none named, on the system prompt. What a lesson locks is left out. */
export function useFindings(tool?: number) {
  const findings = useDraft(({ inspection }) => inspection?.findings) ?? [];
  const locks = useDraft((state) => state.locks);
  const input = useDraft((state) => state.inspected);
  return findings.filter(
    (finding) => finding.tool?.index === tool && !(input && locks?.touches(finding.fix.path, input)),
  );
}

/** The most important warning, with all else behind a count. */
export function LintLine({ tool }: { tool?: number }) {
  const findings = useFindings(tool);
  const [first] = findings;
  // In a lesson, a warning on the card would give the answer away, so there it is only counted.
  const isLesson = useDraft(({ draft }) => !!draft?.attempt);
  if (!first) return null;
  const warns = first.level === 'warning' && !isLesson;
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={() => openDialog({ is: 'lint', tool })}
      className={clsx(
        'relative -mb-1 flex min-h-6 max-w-full items-center gap-1 self-start text-left text-xs underline-offset-2 hover:underline',
        warns ? 'text-amber' : 'text-muted',
      )}
    >
      <span className="sr-only">{first.tool?.name ?? 'Prompt'}: </span>
      {warns && <TriangleAlert aria-hidden className="size-3 shrink-0" />}
      <span className="truncate">{warns ? first.summary : plural(findings.length, 'suggestion')}</span>
      {warns && findings.length > 1 && <span className="text-muted"> +{findings.length - 1}</span>}
    </button>
  );
}
