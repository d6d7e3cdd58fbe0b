import clsx from 'clsx';
import { Check } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';
import { lessonAddress, showLesson } from '@/lib/page/store/page';
import { Prose } from '../ui/field';
import { Badge } from '../ui/tones';

interface LessonCardProps {
  id: string;
  name: string;
  summary: string;
  /** Stands at the head of the card. */
  emblem: ReactNode;
  draft?: AttemptDraft;
  children?: ReactNode;
}

export function LessonCard({ id, name, summary, emblem, draft, children }: LessonCardProps) {
  const solved = draft?.attempt.solved;
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    showLesson(id);
  }
  return (
    <li
      className={clsx(
        'relative flex min-w-0 flex-col gap-1 rounded-xl border bg-panel p-4 wrap-anywhere hover:border-edge hover:shadow-sm',
        solved && 'border-green/40',
      )}
    >
      <div className="mb-1.5 flex min-h-7 items-center gap-2 text-xs text-muted">
        {emblem}
        <span className="grow" />
        {solved ? (
          <Badge tone="green" className="flex items-center gap-1">
            <Check aria-hidden className="size-3" /> solved
          </Badge>
        ) : (
          draft?.edited && <Badge tone="amber">started</Badge>
        )}
        {children}
      </div>
      <h3 className="text-[0.9375rem]/5 font-semibold">
        <a href={lessonAddress(id)} onClick={follow} className="after:absolute after:inset-0 after:rounded-xl">
          {name}
        </a>
      </h3>
      <p className="line-clamp-4 text-muted">
        <Prose text={summary} />
      </p>
    </li>
  );
}
