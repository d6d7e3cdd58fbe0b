import { ArrowLeft, FlaskConical } from 'lucide-react';
import { useState } from 'react';
import { ACTION_LOOKS, guardTitle } from '@/components/playground/guards/guard-words';
import { Timeline } from '@/components/playground/run/timeline';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/field';
import { Fold } from '@/components/ui/fold';
import { Badge, Callout } from '@/components/ui/tones';
import { useAsync } from '@/components/ui/use-async';
import type { AuditRow } from '@/lib/audit/audit';
import { reportSpending } from '@/lib/audit/spending-report';
import type { Spending } from '@/lib/audit/spending-sums';
import type { Stop } from '@/lib/audit/totals';
import type { Firing } from '@/lib/core/firing';
import { formatCost, formatDuration, formatUsd, plural } from '@/lib/core/format';
import { auditor, openRun, tryFix, useAudit } from '@/lib/page/store/audit';
import { catalog } from '@/lib/page/store/page';
import { CostColumns, CostlyResults, PartKeys } from './cost-charts';
import { MarkButtons } from './mark-buttons';
import { Trims } from './money';

/** Only the first few are listed above the timeline, which shows them all. */
const MOST_FINDINGS = 3;
const BASES = { recorded: 'recorded', estimated: 'estimated', mixed: 'partly estimated' };

function describeRun(run: AuditRow): string {
  const { format, model, steps, proposedCalls, unanswered, tokens, tokenBasis, costUsd, heldUsd, ms } = run;
  const facts = [
    run.task && run.id,
    run.date?.slice(0, 10),
    run.project,
    format,
    model,
    plural(steps, 'step'),
    plural(proposedCalls, 'tool call') + (unanswered > 0 ? `, ${unanswered} unanswered` : ''),
    `${plural(tokens, 'token')}, ${BASES[tokenBasis]}`,
    costUsd === null ? 'no known price' : formatCost(costUsd, heldUsd),
    ms && formatDuration(ms),
  ];
  return facts.filter(Boolean).join(' · ');
}

function describeStop(stop: Stop | null | undefined): string {
  if (!stop) return 'These limits let this run go to its end.';
  const reason = catalog().guards.find(({ id }) => id === stop.guard)?.stopReason;
  const money = stop.savedUsd ? ` and ${formatUsd(stop.savedUsd)}` : '';
  return `It would stop at step ${stop.step}: ${reason}. That saves ${plural(stop.savedTokens, 'token')}${money}.`;
}

function Finding({ firing, onStep }: { firing: Firing; onStep(step: number): void }) {
  const { tone, verb } = ACTION_LOOKS[firing.action];
  return (
    <li className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <Badge tone={tone}>
        {guardTitle(firing.guard)} · {verb}
      </Badge>
      <span className="min-w-0 wrap-anywhere">{firing.message}</span>
      <span className="flex flex-wrap gap-1">
        {[...new Set(firing.evidence)].map((step) => (
          <button
            key={step}
            type="button"
            aria-label={`Go to step ${step}`}
            onClick={() => onStep(step)}
            className="h-6 min-w-6 rounded-full border px-1 text-xs font-semibold tabular-nums hover:bg-sunken"
          >
            {step}
          </button>
        ))}
      </span>
    </li>
  );
}

function RunCost({
  spending,
  startsOpen,
  onStep,
}: {
  spending: Spending;
  startsOpen: boolean;
  onStep(step: number): void;
}) {
  const { cost, headline, causes, notes, parts } = reportSpending(spending);
  if (cost === 0) return null;
  const columns = spending.curve.map(({ step, ...soFar }) => ({ name: `Step ${step}`, parts: soFar }));
  return (
    <Fold title={headline} startsOpen={startsOpen}>
      <div className="grid gap-x-6 gap-y-2 sm:grid-cols-[2fr_3fr]">
        <div className="flex flex-col gap-1">
          <CostColumns label="The cost so far" columns={columns} />
          <PartKeys parts={parts} />
        </div>
        <CostlyResults results={spending.results} onOpen={({ step }) => onStep(step)} />
      </div>
      <p className="wrap-anywhere">{[...causes, ...notes].join(' ')}</p>
      <Trims trims={spending.trims} />
    </Fold>
  );
}

export function RunView({ index }: { index: number }) {
  const run = useAudit(({ runs }) => runs[index]);
  const stop = useAudit(({ stops }) => stops[index]);
  const limits = useAudit((state) => state.limits);
  const openedAt = useAudit((state) => state.openedAt);
  const { value, error } = useAsync(() => auditor().show(index, limits), [index, limits]);
  const [focus, setFocus] = useState(openedAt ? { step: openedAt } : undefined);
  if (!run) return null;
  const findings = value?.findings ?? [];
  return (
    <section aria-label="The run" className="flex h-[88dvh] flex-col gap-2 pt-3 lg:h-full">
      <div className="run-column flex shrink-0 flex-col gap-2">
        <div className="flex flex-wrap items-center gap-2">
          <Button autoFocus icon={ArrowLeft} onClick={() => openRun(undefined)}>
            All runs
          </Button>
          <h2 className="min-w-24 grow basis-0 truncate font-semibold" title={run.task}>
            {run.task || run.id}
          </h2>
          <MarkButtons worded index={index} id={run.id} />
          <Button look="primary" icon={FlaskConical} onClick={() => tryFix(index)}>
            Try a fix in the Playground
          </Button>
        </div>
        <section
          aria-label="Findings"
          className="flex max-h-[44dvh] flex-col gap-1.5 overflow-y-auto rounded-xl border bg-panel px-4 py-3 *:shrink-0"
        >
          <p className="text-base font-semibold">{describeStop(stop)}</p>
          <p className="text-xs text-muted wrap-anywhere">{describeRun(run)}</p>
          {run.misread && <Callout tone="amber">This verdict cannot be trusted: {run.misread}.</Callout>}
          {run.isCutOff && <Callout tone="amber">Its log is cut off, so these figures may be too low.</Callout>}
          <ul className="flex flex-col gap-1.5 empty:hidden">
            {findings
              .toReversed()
              .slice(0, MOST_FINDINGS)
              .map((firing) => (
                <Finding
                  key={`${firing.guard} ${firing.step} ${firing.call} ${firing.message}`}
                  firing={firing}
                  onStep={(step) => setFocus({ step })}
                />
              ))}
          </ul>
          {findings.length > MOST_FINDINGS && (
            <p className="text-xs text-muted">
              The timeline has {plural(findings.length - MOST_FINDINGS, 'earlier finding')}.
            </p>
          )}
          {value && <RunCost spending={value.spending} startsOpen={!stop} onStep={(step) => setFocus({ step })} />}
          {error && <ErrorText>{error}</ErrorText>}
        </section>
      </div>
      {value && (
        <Timeline
          rows={value.rows}
          record={{
            focus,
            stoppedAt: value.stop?.step,
            evidence: findings.flatMap(({ evidence }) => evidence),
            wholeText: (at) => auditor().wholeText(index, at),
          }}
        />
      )}
    </section>
  );
}
