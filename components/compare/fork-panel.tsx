import { ChevronLeft, ChevronRight, GitFork } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { ReplacedResult } from '@/lib/core/events';
import { formatCount, plural } from '@/lib/core/format';
import type { PendingFork } from '@/lib/page/storage/database';
import { useDraft } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import { cancelFork, prepareFork, replaceResult, startFork } from '@/lib/page/store/fork';
import { useRun } from '@/lib/page/store/run';
import { Button, IconButton } from '../ui/button';
import { ErrorText, Field } from '../ui/field';
import { Checkbox, TextArea } from '../ui/inputs';
import { useAsync } from '../ui/use-async';
import { ChangeList } from './change-list';

/** The most results offered for editing, since a turn may hold thousands of calls. */
const MOST_RESULTS = 30;

function ResultField({ original, fork }: { original: ReplacedResult & { tool: string }; fork: PendingFork }) {
  const { tool, ...given } = original;
  const result = fork.results.find(({ position }) => position === given.position) ?? given;
  function change(part: Partial<ReplacedResult>): void {
    const next = { ...result, ...part };
    replaceResult(next, next.text === given.text && next.isError === given.isError);
  }
  const aside = (
    <Checkbox checked={result.isError} onChange={(isError) => change({ isError })}>
      an error
    </Checkbox>
  );
  return (
    <Field label={`What ${tool} returned at step ${given.step}`} aside={aside}>
      {(control) => <TextArea code value={result.text} onChange={(text) => change({ text })} {...control} />}
    </Field>
  );
}

function keptSentence(step: number): string {
  if (step === 1) return 'No step is kept.';
  const kept = step === 2 ? 'Step 1 is' : `Steps 1 ${step === 3 ? 'and' : 'to'} ${formatCount(step - 1)} are`;
  return `${kept} kept, and not paid for again.`;
}

/** Not a dialog, so that the whole set-up and every limit can be changed in their own places. */
export default function ForkPanel({ fork }: { fork: PendingFork }) {
  const { runId, step } = fork;
  const input = useDraft(({ draft }) => draft?.input);
  const events = useRun(({ summary }) => summary?.events);
  const starting = useRun(({ status }) => status === 'starting');
  const { value: preview, error } = useAsync(
    () => engine().previewFork(runId, step, input),
    [runId, step, input, events],
  );
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section
      aria-label="Fork"
      className="flex flex-col gap-2.5 rounded-xl border border-l-4 border-l-violet bg-panel px-4 py-3"
    >
      <div>
        <div className="flex items-center gap-1">
          <h2 ref={heading} tabIndex={-1} aria-live="polite" className="grow text-base font-semibold outline-none">
            Fork from step {formatCount(step)}
          </h2>
          <IconButton
            small
            look="plain"
            label="A step earlier"
            icon={ChevronLeft}
            disabled={step === 1}
            onClick={() => prepareFork(step - 1)}
          />
          <IconButton
            small
            look="plain"
            label="A step later"
            icon={ChevronRight}
            disabled={!preview?.hasLater}
            onClick={() => prepareFork(step + 1)}
          />
        </div>
        <p className="text-muted">
          {keptSentence(step)} Change the prompt, a tool, the model or a limit
          {preview?.results[0] && ', or a result here'}, then go on.
        </p>
      </div>
      {preview?.results.slice(0, MOST_RESULTS).map((result) => (
        <ResultField key={result.position} original={result} fork={fork} />
      ))}
      {preview && <ChangeList changes={preview.changes} />}
      {!!preview?.realCalls && (
        <p className="text-amber">
          This run went on to make {plural(preview.realCalls, 'real tool call')}, which a fork cannot undo. The same
          call is answered from the record.
        </p>
      )}
      {error && <ErrorText>{error}</ErrorText>}
      <div className="flex flex-wrap gap-1.5">
        <Button look="primary" icon={GitFork} disabled={!preview || starting} onClick={startFork}>
          Go on from step {formatCount(step)}
        </Button>
        <Button onClick={cancelFork}>Cancel</Button>
      </div>
    </section>
  );
}
