import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText } from '@/components/ui/field';
import { LongText } from '@/components/ui/long-text';
import { useAsync } from '@/components/ui/use-async';
import { formatCount } from '@/lib/core/format';
import { engine } from '@/lib/page/store/engine';
import { openDialog } from '@/lib/page/store/page';
import { useRun } from '@/lib/page/store/run';

const PAGE = 100;

export function TextDialog({ title, read }: { title: string; read(): Promise<string> }) {
  const { value, error } = useAsync(read, [read]);
  return (
    <Dialog wide title={title}>
      {error ? <ErrorText>{error}</ErrorText> : <LongText text={value ?? ''} />}
    </Dialog>
  );
}

export function LogTab({ runId }: { runId: string }) {
  const total = useRun(({ summary }) => summary?.events ?? 0);
  const [from, setFrom] = useState(0);
  const to = Math.min(from + PAGE, total);
  const lines = useAsync(() => engine().logLines(runId, from, PAGE), [runId, from, to]).value;
  const lastPage = Math.floor((total - 1) / PAGE) * PAGE;
  const moves = [
    ['First', 0],
    ['Earlier', from - PAGE],
    ['Later', from + PAGE],
    ['Last', lastPage],
  ] as const;
  return (
    <section aria-label="Log" className="run-column flex min-h-0 grow flex-col gap-2 overflow-y-auto pb-6">
      <div className="flex flex-wrap items-center gap-1.5 text-muted">
        <p className="grow">
          Events {formatCount(from + 1)} to {formatCount(to)} of {formatCount(total)}. Everything else on this screen is
          read from them.
        </p>
        {total > PAGE &&
          moves.map(([label, target]) => (
            <Button
              key={label}
              small
              disabled={target === from || target < 0 || target > lastPage}
              onClick={() => setFrom(target)}
            >
              {label}
            </Button>
          ))}
      </div>
      <ol className="divide-y rounded-lg border bg-panel font-mono text-xs">
        {lines?.map(({ index, type, step, brief }) => (
          <li key={index}>
            <button
              type="button"
              onClick={() =>
                openDialog({
                  is: 'text',
                  title: `Event ${index + 1}: ${type}`,
                  read: () => engine().eventJson(runId, index),
                })
              }
              className="grid w-full grid-cols-[3.5rem_8.5rem_minmax(0,1fr)] gap-2 px-3 py-1.5 text-left hover:bg-sunken"
            >
              <span className="whitespace-nowrap text-muted">step {step}</span>
              <span className="font-semibold">{type}</span>
              <span className="truncate text-muted">{brief}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
