import clsx from 'clsx';
import { lazy, type ReactNode, Suspense, useMemo } from 'react';
import { Button, TextButton } from '@/components/ui/button';
import { Badge, Callout } from '@/components/ui/tones';
import type { EndStatus } from '@/lib/core/events';
import { clip, formatCount, formatUsd, plural } from '@/lib/core/format';
import { toUsd } from '@/lib/core/money';
import { useDraft } from '@/lib/page/store/draft';
import { prepareFork, usePendingFork } from '@/lib/page/store/fork';
import { catalog, usePage } from '@/lib/page/store/page';
import { runAfresh, useRun } from '@/lib/page/store/run';
import type { GuardsOff, Judgement, RunProgress } from '@/lib/page/worker/protocol';
import type { Projection } from '@/lib/run/guards-off';
import { differsBeyondGuards } from '@/lib/scenario/edits/changes';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { guardTitle } from '../guards/guard-words';
import { nextSteps } from './next-steps';

const CompareButton = lazy(() => import('@/components/compare/compare-button'));
const ForkPanel = lazy(() => import('@/components/compare/fork-panel'));

const EDGES: Record<EndStatus, string> = {
  answered: 'border-l-green',
  'gave-up': 'border-l-blue',
  stopped: 'border-l-red',
  failed: 'border-l-red',
  cancelled: 'border-l-edge',
};

/**
 * Whether the guards-off run is worth showing. It is capped, so it tells nothing about a run that went past the cap.
 */
const isWorthShowing = ({ totals, status }: GuardsOff, steps: number) =>
  status === 'unfinished' ? totals.length - 1 > steps : totals.length - 1 !== steps;

function guardsOffSentence({ totals, status, effects }: GuardsOff): string {
  const step = `step ${formatCount(totals.length - 1)}`;
  const toll = `${formatUsd(totals.at(-1) ?? 0)}${effects > 0 ? ` and ${plural(effects, 'side effect')}` : ''}`;
  if (status === 'unfinished') return `With the guards off it was still going at ${step}, at ${toll}.`;
  const ending = status === 'answered' ? 'answered' : status === 'needs-input' ? 'asked a question' : 'ended';
  return `With the guards off it ${ending} at ${step}, for ${toll}.`;
}

const roughly = (value: number) => formatCount(Number(value.toPrecision(2)));

function Night({ night: { hours, steps, usd, contextTokens } }: { night: Projection }) {
  const method = `Not measured. It assumes this run's pace and price, no cache discount, and steps that stop growing at ${formatCount(contextTokens)} tokens.`;
  return (
    <p title={method}>
      <Badge tone="amber">Projection</Badge> Left for a night ({hours} hours, about {roughly(steps)} steps), it would
      cost about <strong>${roughly(usd)}</strong>.
    </p>
  );
}

function WhatIfNote({
  judgement: { stop, costUsd, divergesAt, forkAt = 1 },
  steps,
}: {
  judgement: Judgement;
  steps: number;
}) {
  if (divergesAt === undefined)
    return <Callout tone="blue">Under these limits, this run goes exactly the same way.</Callout>;
  const spent = costUsd === null ? '' : `, at ${formatUsd(costUsd)}`;
  const isExact = stop?.step === divergesAt;
  return (
    <Callout tone="blue">
      <strong>
        Under these limits,{' '}
        {stop
          ? `${guardTitle(stop.guard)} stops this run at step ${stop.step}${spent}.`
          : `nothing stops these ${plural(steps, 'step')}.`}
      </strong>{' '}
      {!isExact && (
        <>
          The record is exact only up to step {divergesAt}, where the guards first act otherwise. Past it, the model
          might have done something else.{' '}
          <TextButton className="underline" onClick={() => prepareFork(forkAt)}>
            Fork from step {forkAt}
          </TextButton>{' '}
          or{' '}
          <TextButton className="underline" onClick={runAfresh}>
            Run it again
          </TextButton>
        </>
      )}
    </Callout>
  );
}

function Card({ edge, headline, children }: { edge: string; headline: string; children: ReactNode }) {
  return (
    <div
      className={clsx(
        'flex flex-col gap-1.5 rounded-xl border border-l-4 bg-panel px-4 py-3 wrap-anywhere @max-lg:gap-1 @max-lg:px-3 @max-lg:py-2 @max-lg:text-xs',
        edge,
      )}
    >
      <h2 className="text-base font-semibold @max-lg:text-sm">{headline}</h2>
      {children}
    </div>
  );
}

/** About as tall as a verdict, so that the steps stay where they are when one takes its place. */
function InProgress({ headline, task, children }: { headline: string; task: string; children: ReactNode }) {
  return (
    <Card edge="border-l-sky justify-center tall:min-h-34" headline={headline}>
      <p className="line-clamp-2">“{clip(task, 300)}”</p>
      <p className="text-muted">{children}</p>
    </Card>
  );
}

function Outcome({ summary, input }: { summary: RunProgress; input: ScenarioInput }) {
  const { end, unguarded, activity, steps, ledger } = summary;
  const rows = useRun((state) => state.rows);
  const guardsOff = useRun((state) => state.guardsOff);
  // A lesson has its own mark, and its hints say what to try.
  const isLesson = useDraft(({ draft }) => !!draft?.attempt);
  const buttons = !isLesson && (
    <div className="mt-1 flex flex-wrap gap-1.5 empty:hidden @max-lg:gap-1 @max-2xl:*:h-7 @max-2xl:*:px-2 @max-2xl:*:text-xs">
      {nextSteps(summary, rows, input).map(([label, take]) => (
        <Button key={label} onClick={take}>
          {label}
        </Button>
      ))}
      <Suspense>{end && !usePage.getState().embedded && <CompareButton runId={summary.id} />}</Suspense>
    </div>
  );
  const night = guardsOff?.night && <Night night={guardsOff.night} />;
  if (!end) {
    if (activity === 'running')
      return (
        <InProgress headline="Running…" task={input.task}>
          {unguarded
            ? 'Every guard is off, so only the model can end it.'
            : 'It goes on until the model answers, or a guard stops it.'}
        </InProgress>
      );
    if (activity !== 'paused') return null;
    if (!unguarded)
      return (
        <InProgress
          headline={`Paused ${steps === 0 ? 'before step 1' : `after step ${formatCount(steps)}`}.`}
          task={input.task}
        >
          {steps > 0 && 'Open a step to see what the model saw.'}
        </InProgress>
      );
    return (
      <Card
        edge="border-l-gold"
        headline={`Still going at step ${formatCount(steps)}, at ${formatUsd(toUsd(ledger.cost))}.`}
      >
        <p className="text-muted">
          Every guard is off, so nothing will stop it. Each step costs more than the last, because the whole history is
          sent again.
        </p>
        {night}
        {buttons}
      </Card>
    );
  }
  const isOwnWords = end.status === 'answered' || end.status === 'gave-up';
  const comparison =
    guardsOff && !unguarded && isWorthShowing(guardsOff, steps) && end.status !== 'cancelled'
      ? guardsOffSentence(guardsOff)
      : '';
  const cost = ledger.unpriced ? '' : ` after ${formatUsd(toUsd(ledger.cost))}`;
  // When a loop guard or the step limit stops a run, the headline already gives the reason.
  const isExplained = catalog().guards.some(
    ({ id, group }) => id === end.stoppedBy && (group === 'loops' || id === 'max-steps'),
  );
  const stop =
    end.stoppedBy &&
    `The ${guardTitle(end.stoppedBy)} guard stopped it${cost}${isLesson ? '' : ', with the task not done'}.`;
  return (
    <Card edge={end.inDoubt ? 'border-l-blue' : EDGES[end.status]} headline={end.headline}>
      {isOwnWords && <p className="line-clamp-3 whitespace-pre-line">{clip(end.answer, 600)}</p>}
      <p className="text-muted empty:hidden">
        {[
          end.status === 'stopped' && (stop || 'The task is not done.'),
          !isOwnWords && !isExplained && end.reason,
          comparison,
        ]
          .filter(Boolean)
          .join(' ')}
      </p>
      {comparison && night}
      {isOwnWords && end.broken && <p className="line-clamp-2 text-amber">Neither passed nor failed. {end.broken}</p>}
      {end.unmet && !isLesson && (
        <p className={end.unmet.length > 0 ? 'text-red' : end.stoppedBy ? 'text-muted' : 'text-green'}>
          {end.unmet.length > 0
            ? `Not as expected. ${end.unmet.join(' ')}`
            : `The run is as expected${end.stoppedBy ? ': its checks allow a stop' : ''}.`}
        </p>
      )}
      {buttons}
    </Card>
  );
}

export function Verdict() {
  const summary = useRun((state) => state.summary);
  const judgement = useRun((state) => state.judgement);
  const ranInput = useRun((state) => state.ranInput);
  const input = useDraft(({ draft }) => draft?.input);
  const isStale = useMemo(() => !!input && !!ranInput && differsBeyondGuards(input, ranInput), [input, ranInput]);
  const fork = usePendingFork();
  if (fork)
    return (
      <Suspense>
        <ForkPanel fork={fork} />
      </Suspense>
    );
  return (
    <section aria-label="Verdict" aria-live="polite" className="@container flex flex-col gap-2">
      {summary && input && <Outcome summary={summary} input={input} />}
      {summary && judgement && <WhatIfNote judgement={judgement} steps={summary.steps} />}
      {summary && isStale && (
        <Callout tone="blue" className="flex items-center justify-between gap-3">
          The set-up has changed since this run.
          <Button small look="primary" onClick={runAfresh}>
            Run again
          </Button>
        </Callout>
      )}
      {summary?.viewOnly && <p className="text-muted">This is a record of somebody else's run.</p>}
      {summary?.unsaved && (
        <Callout tone="red">This run is not saved. {summary.unsaved} Export it from Share to keep it.</Callout>
      )}
    </section>
  );
}
