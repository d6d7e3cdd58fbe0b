import clsx from 'clsx';
import { Button, TextButton } from '@/components/ui/button';
import { Badge, type Tone } from '@/components/ui/tones';
import { type CallOutcome, estimatedTokens } from '@/lib/core/events';
import { formatCount, formatDuration, formatUsd } from '@/lib/core/format';
import { splitCharge } from '@/lib/core/ledger';
import { NOT_RUN } from '@/lib/core/messages';
import { toUsd } from '@/lib/core/money';
import { engine } from '@/lib/page/store/engine';
import { prepareFork } from '@/lib/page/store/fork';
import { openDialog, usePage } from '@/lib/page/store/page';
import { useRun } from '@/lib/page/store/run';
import { describeMissingBill, describeShortBill } from '@/lib/run/charge-notes';
import type { CallRow, Marker, TurnRow } from '@/lib/run/timeline-rows';
import { InputBar } from './input-bar';
import { AsideMark } from './note-rows';
import { RowLayout, StepMark } from './row-layout';
import { Silence } from './silence';

const MARKER_TONES: Record<Marker, Tone> = {
  exploring: 'blue',
  solving: 'violet',
  'no progress': 'grey',
  stuck: 'amber',
  done: 'green',
};
const PURPOSE_TITLES = {
  report: 'Closing report, written by the model without tools',
  summary: 'Summary of old turns, written by the model',
};
const OUTCOME_WORDS: Record<CallOutcome, string> = {
  ok: '→',
  error: '✕',
  timeout: '✕ timed out:',
  unknown: '? outcome unknown:',
  blocked: 'blocked:',
  denied: 'denied:',
  skipped: 'not run:',
};

/** The most calls drawn, since a turn may hold thousands. */
const MOST_CALLS = 30;

/** A finished run that is shown outside the Playground, such as one from an audited log. */
export interface ShownRecord {
  /** For a run that the engine made itself: the id under which it holds the log. */
  runId?: string;
  stoppedAt?: number;
  /** It is going on in the proxy, so the timeline follows it. */
  isLive?: boolean;
  /** Its model ran in the page, so nothing was billed. */
  inBrowser?: boolean;
  /** The steps that findings rest on. */
  evidence: number[];
  /** A new object each time that the reader asks for a step. */
  focus?: { step: number };
  wholeText?(index: number): Promise<string>;
}

function showWhole(title: string, index: number, record?: ShownRecord): void {
  const id = useRun.getState().summary?.id ?? '';
  openDialog({ is: 'text', title, read: () => record?.wholeText?.(index) ?? engine().wholeText(id, index) });
}

function CallLine({ call, open, record }: { call: CallRow; open: boolean; record?: ShownRecord }) {
  const { tool, input, edited, outcome, result = '', resultAt } = call;
  const hasFailed = outcome === 'error' || outcome === 'timeout' || outcome === 'unknown';
  const clamp = !open && 'line-clamp-2';
  return (
    <div className="flex flex-wrap items-baseline justify-between gap-x-4 font-mono text-xs/5">
      <code className={clsx('min-w-0', clamp)}>
        <span className="font-semibold">{tool}</span>({edited ?? input}) {edited && <Badge tone="amber">edited</Badge>}
        {call.improvised && <Badge tone="blue">made up by a model</Badge>}
        {call.replayed && <Badge tone="blue">from the record</Badge>}
      </code>
      {outcome && (
        <span className={clsx('min-w-0', clamp, hasFailed ? 'text-red' : 'text-muted')}>
          {record && !record.runId && !record.isLive && outcome === 'skipped' ? 'unanswered:' : OUTCOME_WORDS[outcome]}{' '}
          {result.replace(NOT_RUN, '').trimStart()}
        </span>
      )}
      {open && resultAt !== undefined && result.endsWith('…') && (
        <TextButton className="relative font-sans" onClick={() => showWhole(`The result of ${tool}`, resultAt, record)}>
          Show the whole result
        </TextButton>
      )}
    </div>
  );
}

function Streaming() {
  const stream = useRun(({ summary }) => summary?.stream);
  const isRunning = useRun(({ summary }) => summary?.activity === 'running');
  if (!stream) return isRunning ? <Silence /> : <p className="text-muted">No reply was recorded.</p>;
  return (
    <>
      <p className="whitespace-pre-line text-muted empty:hidden">{stream.reasoning}</p>
      <p className="whitespace-pre-line empty:hidden">{stream.text}</p>
      <code className="text-xs/5 empty:hidden">{stream.call}</code>
      <Silence hasBegun />
    </>
  );
}

/** The estimate beside the bill, saying which is which. */
function tokenSentence({ charge, size }: TurnRow, inBrowser: boolean): string {
  const estimate = formatCount(estimatedTokens(size));
  if (!charge) return `Estimated: ${estimate} tokens in. Nothing has been charged.`;
  const figures = `${formatCount(charge.usage.input)} tokens in, ${formatCount(charge.usage.output)} out`;
  if (charge.basis === 'estimated') return `Estimated: ${figures}.`;
  if (charge.basis === 'reserved') return describeMissingBill(charge);
  const cached = charge.usage.cacheRead ? ` (${formatCount(charge.usage.cacheRead)} of the input cached)` : '';
  return `${inBrowser ? 'Counted by the model' : 'Billed'}: ${figures}${cached}. Estimated beforehand: ${estimate} tokens in.`;
}

function Figures({ row, largest, inBrowser }: { row: TurnRow; largest: number; inBrowser: boolean }) {
  const { charge, costUsd, size, ms } = row;
  const cost = costUsd === null ? 'no price' : formatUsd(costUsd);
  const held = charge ? splitCharge(charge).held : 0;
  const estimate = formatCount(estimatedTokens(size));
  return (
    <>
      {row.marker && (
        <span className="whitespace-nowrap">
          <span className="text-ink">{cost}</span>
          {ms > 0 && ` · ${formatDuration(ms)}`}
        </span>
      )}
      {held > 0 && <span className="whitespace-nowrap">+ {formatUsd(toUsd(held))} held</span>}
      <span className="flex items-center gap-1.5 whitespace-nowrap">
        {charge?.basis === 'billed' ? `est. ${estimate}` : `${estimate} tokens`}
        <InputBar size={size} largest={largest} className="h-1.5 w-8" />
      </span>
      {charge?.basis === 'billed' && (
        <span className="whitespace-nowrap">
          {inBrowser ? 'counted' : 'billed'} {formatCount(charge.usage.input)} tokens
        </span>
      )}
    </>
  );
}

export function Turn({
  row,
  record,
  largest,
  open,
  onToggle,
}: {
  row: TurnRow;
  record?: ShownRecord;
  largest: number;
  open: boolean;
  /** Left out: the row is only to be read, and may be of another run than the one on screen. */
  onToggle?(): void;
}) {
  const { step, purpose, reasoning, text, calls, marker, failure, cutOff, calledAt } = row;
  const isStep = purpose === 'step';
  const stoppedHere = useRun(({ summary }) => summary?.end?.status === 'stopped' && summary.steps === step);
  const inBrowser = useRun(({ summary }) => !!(record ?? summary)?.inBrowser);
  const runId = useRun(({ summary }) => (record ? record.runId : summary?.id));
  const embedded = usePage((state) => state.embedded);
  const name = isStep ? `Step ${step}` : PURPOSE_TITLES[purpose];
  const callLines = calls
    .slice(0, MOST_CALLS)
    .map((call) => <CallLine key={call.call} call={call} open={open} record={record} />);
  // A turn with no text shows its marker beside the calls.
  const isWordless = isStep && !!marker && !reasoning && !text;
  return (
    <RowLayout
      mark={
        isStep ? (
          <StepMark alarmed={record ? record.stoppedAt === step : stoppedHere && !!onToggle}>{step}</StepMark>
        ) : (
          <AsideMark />
        )
      }
      figures={<Figures inBrowser={inBrowser} row={row} largest={largest} />}
    >
      <div
        className={clsx(
          'relative flex flex-col gap-0.5 rounded-lg border bg-panel px-3 py-2 wrap-anywhere',
          open ? 'border-ink' : onToggle && 'hover:border-edge',
          record?.evidence.includes(step) && 'border-l-4 border-l-gold',
          step > (record?.stoppedAt ?? Infinity) && 'border-dashed bg-transparent',
        )}
      >
        <button
          type="button"
          aria-label={`${name}: details`}
          aria-expanded={open}
          hidden={!onToggle}
          onClick={onToggle}
          className={clsx('absolute inset-0 rounded-lg', open && 'bottom-auto h-8')}
        />
        {marker ? (
          <div className="flex items-start justify-between gap-3">
            <div className="min-w-0 grow">
              <p className={clsx('whitespace-pre-line text-muted empty:hidden', !open && 'line-clamp-2')}>
                {isStep ? reasoning : name}
              </p>
              <p className={clsx('whitespace-pre-line empty:hidden', !open && 'line-clamp-6')}>{text}</p>
              {isWordless && callLines}
            </div>
            {isStep && !failure && (calls.length === 0 || calls[0]?.outcome) && (
              <Badge tone={MARKER_TONES[marker]}>{marker}</Badge>
            )}
          </div>
        ) : (
          <Streaming />
        )}
        {!isWordless && callLines}
        {calls.length > MOST_CALLS && (
          <p className="text-muted">…and {formatCount(calls.length - MOST_CALLS)} more calls, which the Log lists.</p>
        )}
        {cutOff && (
          <p className="text-amber">Cut off at the cap of {formatCount(row.maxOutputTokens)} output tokens.</p>
        )}
        {failure && <p className="text-red">{failure.message}</p>}
        {row.charge && <p className="text-amber empty:hidden">{describeShortBill(row.charge)}</p>}
        {row.charge?.basis === 'reserved' && !open && (
          <p className="text-xs text-muted">{tokenSentence(row, inBrowser)}</p>
        )}
        {open && (
          <div className="mt-1.5 flex flex-wrap items-center gap-x-3 gap-y-1.5">
            {runId && (
              <Button small onClick={() => openDialog({ is: 'seen', runId, turn: row })}>
                What the model saw
              </Button>
            )}
            {isStep && !embedded && !record && (
              <Button small onClick={() => prepareFork(step)}>
                Fork from here
              </Button>
            )}
            {(reasoning.endsWith('…') || text.endsWith('…')) && (
              <TextButton onClick={() => showWhole('The whole reply', calledAt + 1, record)}>
                Show the whole reply
              </TextButton>
            )}
            <span className="text-xs text-muted">{tokenSentence(row, inBrowser)}</span>
          </div>
        )}
      </div>
    </RowLayout>
  );
}
