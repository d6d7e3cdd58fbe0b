import { Lightbulb, TriangleAlert } from 'lucide-react';
import { plural } from '@/lib/core/format';
import { useDraft } from '@/lib/page/store/draft';
import { openDialog } from '@/lib/page/store/page';

/** The findings on one tool or, with none named, on the system prompt. What a lesson locks is left out. */
export function useFindings(tool?: number) {
  const findings = useDraft(({ inspection }) => inspection?.findings) ?? [];
  const locks = useDraft((state) => state.locks);
  const input = useDraft((state) => state.inspected);
  return findings.filter(
    ({ tool: about, path }) =>
      (tool === undefined ? path[0] === 'system' : about?.index === tool) && !(input && locks?.touches(path, input)),
  );
}

/** In a lesson, a warning would give the answer away, so there it is only counted. */
function useWarning(findings: ReturnType<typeof useFindings>) {
  const isLesson = useDraft(({ draft }) => !!draft?.attempt);
  return !isLesson && findings[0]?.level === 'warning' ? findings[0] : undefined;
}

/** A count of the suggestions, shown when there is no warning to click on. */
export function LintCount({ tool, spelledOut }: { tool?: number; spelledOut?: boolean }) {
  const findings = useFindings(tool);
  const warning = useWarning(findings);
  if (!findings[0] || (warning && !spelledOut)) return null;
  const count = plural(findings.length, 'suggestion');
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      aria-label={`${findings[0].tool?.name ?? 'Prompt'}: ${count}`}
      title={count}
      onClick={() => openDialog({ is: 'lint', tool })}
      className="relative -my-1 inline-flex h-6 min-w-6 shrink-0 items-center justify-center gap-1 rounded-md px-1 text-xs text-muted hover:bg-sunken hover:text-ink"
    >
      <Lightbulb aria-hidden className="size-3.5" />
      {spelledOut && count}
    </button>
  );
}

/** The most important warning, and a count of the other findings. */
export function LintLine({ tool }: { tool?: number }) {
  const findings = useFindings(tool);
  const warning = useWarning(findings);
  if (!warning) return null;
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={() => openDialog({ is: 'lint', tool })}
      className="relative -mb-1 flex min-h-6 max-w-full items-center gap-1 self-start text-left text-xs text-amber underline-offset-2 hover:underline"
    >
      <span className="sr-only">{warning.tool?.name ?? 'Prompt'}: </span>
      <TriangleAlert aria-hidden className="size-3 shrink-0" />
      <span className="truncate">{warning.summary}</span>
      {findings.length > 1 && <span className="text-muted"> +{findings.length - 1}</span>}
    </button>
  );
}
