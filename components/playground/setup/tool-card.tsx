import { Pencil } from 'lucide-react';
import { useProblem } from '@/components/forms/use-problem';
import { LintCount, LintLine } from '@/components/lint/lint-line';
import { ErrorText } from '@/components/ui/field';
import { LockMark } from '@/components/ui/lock';
import { SideEffectBadge, SideEffectSelect } from '@/components/ui/side-effect';
import { Badge } from '@/components/ui/tones';
import { clip } from '@/lib/core/format';
import { isReal } from '@/lib/core/tool';
import { currentDraft, edit, useDraft, useLocked } from '@/lib/page/store/draft';
import { openDialog, useIsFirstLook } from '@/lib/page/store/page';
import type { ToolEntry } from './tool-entry';

export function editTool(index: number, focus?: 'responses'): void {
  const written = currentDraft().input.tools?.[index];
  const isLocked = useDraft.getState().locks?.covers(['tools', index], currentDraft().input);
  if (typeof written === 'string' && !isLocked) edit(['tools', index], { name: written });
  openDialog({ is: 'tool', index, focus });
}

export function ToolCard({ tool, index }: { tool: ToolEntry; index: number }) {
  const problem = useProblem(['tools', index], true);
  const locked = useLocked(['tools', index]);
  const isLesson = useDraft(({ draft }) => !!draft?.attempt);
  const isFirstLook = useIsFirstLook();
  const isLevelLocked = useLocked(['tools', index, 'sideEffect']);
  return (
    <li className="relative flex flex-col gap-0.5 rounded-lg border px-2.5 py-2 hover:border-edge">
      <div className="flex flex-wrap items-center gap-x-2">
        <button
          type="button"
          aria-label={`Edit ${tool.name}`}
          onClick={() => editTool(index)}
          className="mr-auto flex min-h-6 min-w-0 items-center gap-1.5 font-mono text-xs font-semibold after:absolute after:inset-0"
        >
          <span className="truncate">{tool.name || 'unnamed'}</span>
          {!locked && <Pencil aria-hidden className="size-3 shrink-0 text-edge" />}
        </button>
        {locked && <LockMark />}
        {tool.builtIn ? (
          <Badge tone="grey">built in</Badge>
        ) : isLevelLocked ? (
          <SideEffectBadge level={tool.sideEffect} />
        ) : (
          <SideEffectSelect
            aria-label={`Side effect of ${tool.name}`}
            value={tool.sideEffect}
            onChange={(level) => edit(['tools', index, 'sideEffect'], level)}
          />
        )}
      </div>
      <div className="flex items-end justify-between gap-1">
        <p className="line-clamp-2 text-xs text-muted wrap-anywhere">
          {clip(tool.description || 'No description.', 200)}
        </p>
        {!isLesson && !isFirstLook && <LintCount tool={index} />}
      </div>
      {isReal(tool) && (
        <p className="truncate text-xs font-medium text-blue">
          Really runs: {tool.mcp ? (tool.mcp.url ?? 'a program, on the command line only') : 'JavaScript, in a sandbox'}
        </p>
      )}
      {!isFirstLook && <LintLine tool={index} />}
      {problem && <ErrorText>{problem}</ErrorText>}
    </li>
  );
}
