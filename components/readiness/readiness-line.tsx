import clsx from 'clsx';
import { useDraft } from '@/lib/page/store/draft';
import { openDialog } from '@/lib/page/store/page';

export function ReadinessLine() {
  const checks = useDraft(({ inspection }) => inspection?.readiness);
  if (!checks) return null;
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={() => openDialog({ is: 'readiness' })}
      className="flex h-9 items-center gap-2 rounded-lg border px-2.5 text-left hover:border-edge"
    >
      <span className="grow truncate font-medium">Ready for real use?</span>{' '}
      <span aria-hidden className="flex gap-0.5">
        {checks.map(({ id, ok }) => (
          <span key={id} className={clsx('h-3 w-1 rounded-full', ok ? 'bg-green' : 'bg-gold/50')} />
        ))}
      </span>
      <span className="text-xs whitespace-nowrap text-muted tabular-nums">
        {checks.filter(({ ok }) => ok).length} of {checks.length}
      </span>
    </button>
  );
}
