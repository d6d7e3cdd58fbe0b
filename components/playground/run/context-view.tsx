import clsx from 'clsx';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useMemo, useState } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText } from '@/components/ui/field';
import { Fold } from '@/components/ui/fold';
import { LongText } from '@/components/ui/long-text';
import { Badge, type Tone } from '@/components/ui/tones';
import { useAsync } from '@/components/ui/use-async';
import { estimatedTokens } from '@/lib/core/events';
import { formatCount, plural } from '@/lib/core/format';
import { stringifyJson } from '@/lib/core/json';
import { engine } from '@/lib/page/store/engine';
import { useRun } from '@/lib/page/store/run';
import type { ContextPart } from '@/lib/run/context-view';
import type { TurnRow } from '@/lib/run/timeline-rows';
import { InputBar, InputLegend } from './input-bar';

/** The first parts are the prompt and any summary. Of the rest, the latest are shown first. */
const HEAD = 4;
const PAGE = 30;

function markOf(part: ContextPart): [Tone, string] | undefined {
  switch (part.is) {
    case 'pinned':
      return ['blue', 'pinned'];
    case 'board':
      return ['green', 'task board'];
    case 'cut':
      return ['amber', `${formatCount(part.charactersCut)} characters cut`];
    case 'discarded':
      return ['amber', `${formatCount(part.charactersCut)} characters discarded`];
    case 'summarised':
      return ['violet', `steps ${part.from} to ${part.to}, summarised from the ${part.by}`];
    case 'kept':
      return undefined;
  }
}

function Part({ part }: { part: ContextPart }) {
  const { message } = part;
  const mark = markOf(part);
  const speaker = { system: 'System', user: 'User', assistant: 'Model', tool: 'Result' }[message.role];
  const calls = message.role === 'assistant' ? message.calls.map(({ name, input }) => `${name}(${input})`) : [];
  return (
    <li
      className={clsx(
        'flex flex-col gap-1 rounded-lg border border-l-4 bg-panel px-3 py-2',
        part.is === 'pinned' ? 'border-l-blue' : 'border-l-stone',
      )}
    >
      <p className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
        <strong className="font-semibold text-ink">
          {message.role === 'tool' ? `${speaker} of ${message.name}` : speaker}
        </strong>
        {'step' in part && `step ${part.step}`}
        {mark && (
          <Badge tone={mark[0]} className="ml-auto">
            {mark[1]}
          </Badge>
        )}
      </p>
      <LongText page={700} text={[message.text, ...calls].filter(Boolean).join('\n')} />
    </li>
  );
}

function Sent({ runId, calledAt }: { runId: string; calledAt: number }) {
  const { value = 'Writing it out…', error } = useAsync(() => engine().sent(runId, calledAt), [runId, calledAt]);
  if (error) return <ErrorText>{error}</ErrorText>;
  return <LongText className="rounded-lg border bg-panel px-3 py-2" text={value} />;
}

function RequestContext({ runId, turn }: { runId: string; turn: TurnRow }) {
  const { value: seen, error } = useAsync(() => engine().seen(runId, turn.calledAt), [runId, turn.calledAt]);
  const [pages, setPages] = useState(1);
  if (!seen) return error ? <ErrorText>{error}</ErrorText> : null;
  const hidden = Math.max(0, seen.parts.length - HEAD - pages * PAGE);
  const list = (from: number, to?: number) =>
    seen.parts.slice(from, to).map((part, index) => <Part key={`${turn.calledAt} ${from + index}`} part={part} />);
  return (
    <div className="flex flex-col gap-2">
      <p className="font-semibold">
        {plural(estimatedTokens(turn.size), 'token')} in, estimated{seen.agent && `, for ${seen.agent}`}
      </p>
      <InputBar size={turn.size} className="h-2.5" />
      <InputLegend size={turn.size} />
      {seen.tools.length > 0 && (
        <Fold title={`${plural(seen.tools.length, 'tool')}, as the model is told about them`}>
          <LongText
            className="rounded-lg border border-l-4 border-l-sky bg-panel px-3 py-2"
            text={stringifyJson(seen.tools, null, 2)}
          />
        </Fold>
      )}
      {seen.inBrowser && (
        <Fold title="The exact request to llama.cpp">
          <Sent runId={runId} calledAt={turn.calledAt} />
        </Fold>
      )}
      <ol className="flex flex-col gap-1.5">
        {list(0, HEAD)}
        {hidden > 0 && (
          <li>
            <Button className="w-full" onClick={() => setPages(pages + 1)}>
              {plural(hidden, 'message')} between: show more
            </Button>
          </li>
        )}
        {list(HEAD + hidden)}
      </ol>
    </div>
  );
}

function useTurns(): TurnRow[] {
  const rows = useRun((state) => state.rows);
  return useMemo(() => rows.filter((row) => row.kind === 'turn'), [rows]);
}

const nameOf = ({ purpose, step }: TurnRow) => (purpose === 'step' ? `step ${formatCount(step)}` : `the ${purpose}`);

export function SeenDialog({ runId, turn }: { runId: string; turn: TurnRow }) {
  return (
    <Dialog wide title={`What the model saw at ${nameOf(turn)}`}>
      <RequestContext runId={runId} turn={turn} />
    </Dialog>
  );
}

export function ContextTab({ runId }: { runId: string }) {
  const turns = useTurns();
  const isRunning = useRun(({ summary }) => summary?.activity === 'running');
  const [chosen, setChosen] = useState<number>();
  const last = turns.length - 1;
  // Folding the log anew for every step of a run at full speed would hold the run up.
  const at = Math.min(chosen ?? (isRunning && last > PAGE ? PAGE : last), last);
  const turn = turns[at];
  if (!turn) return <p className="run-column text-muted">Nothing has been sent to the model.</p>;
  return (
    <section aria-label="Context" className="run-column flex min-h-0 grow flex-col gap-2 overflow-y-auto pb-6">
      <div className="flex items-center gap-2">
        <IconButton label="Earlier call" icon={ChevronLeft} disabled={at === 0} onClick={() => setChosen(at - 1)} />
        <input
          type="range"
          aria-label="Model call"
          aria-valuetext={nameOf(turn)}
          min={0}
          max={last}
          value={at}
          onChange={(event) => setChosen(event.target.valueAsNumber)}
          className="h-6 min-w-0 grow accent-ink"
        />
        <IconButton label="Later call" icon={ChevronRight} disabled={at === last} onClick={() => setChosen(at + 1)} />
        <span className="min-w-20 text-right text-muted">at {nameOf(turn)}</span>
      </div>
      <RequestContext runId={runId} turn={turn} />
    </section>
  );
}
