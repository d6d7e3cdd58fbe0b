import { Button } from '@/components/ui/button';

export function ProgressBar({ label, share, onCancel }: { label: string; share: number; onCancel?(): void }) {
  const percent = Math.floor(share * 100);
  return (
    <div className="flex items-center gap-3">
      <div className="flex min-w-0 grow flex-col gap-1">
        <p className="flex justify-between gap-2 text-xs text-muted tabular-nums">
          <span className="truncate">{label}</span> {percent}%
        </p>
        <div role="progressbar" aria-label={label} aria-valuenow={percent} className="h-1.5 rounded-full bg-line">
          <div className="h-full rounded-full bg-blue" style={{ width: `${percent}%` }} />
        </div>
      </div>
      {onCancel && (
        <Button small onClick={onCancel}>
          Cancel
        </Button>
      )}
    </div>
  );
}
