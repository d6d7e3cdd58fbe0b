import clsx from 'clsx';
import { ThumbsDown, ThumbsUp } from 'lucide-react';
import { setMark, useAudit } from '@/lib/page/store/audit';

const MARKS = [
  { mark: 'good', icon: ThumbsUp, look: 'aria-pressed:bg-green-soft aria-pressed:text-green' },
  { mark: 'bad', icon: ThumbsDown, look: 'aria-pressed:bg-amber-soft aria-pressed:text-amber' },
] as const;

export function MarkButtons({ index, id, worded }: { index: number; id: string; worded?: boolean }) {
  const given = useAudit(({ marks }) => marks[index]);
  return (
    <span className="flex gap-0.5">
      {MARKS.map(({ mark, icon: Icon, look }) => (
        <button
          key={mark}
          type="button"
          title={`A ${mark} run`}
          aria-label={`Mark ${id} ${mark}`}
          aria-pressed={given === mark}
          onClick={() => setMark(index, given === mark ? undefined : mark)}
          className={clsx(
            'group flex items-center justify-center gap-1.5 rounded-md text-muted hover:bg-sunken',
            worded ? 'h-8 px-2 capitalize' : 'size-7',
            look,
          )}
        >
          <Icon aria-hidden className="size-3.5 group-aria-pressed:fill-current/25 group-aria-pressed:stroke-[2.5]" />
          {worded && mark}
        </button>
      ))}
    </span>
  );
}
