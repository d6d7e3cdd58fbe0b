import { Play } from 'lucide-react';
import { useState } from 'react';
import { formatCount, formatUsd, plural } from '@/lib/core/format';
import { sumOf } from '@/lib/core/sum';
import { useDraft } from '@/lib/store/draft';
import { resumeExperiment, resumptionOf, useTune } from '@/lib/store/tune';
import type { ExperimentView } from '@/lib/worker/experiment-session';
import { Button } from '../ui/button';
import { NumberInput } from '../ui/inputs';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';

const MOST_ERRORS = 3;

function WaysOn({ view: { experiment, report, awaiting, budgetUsd } }: { view: ExperimentView }) {
  const { id, runs, done } = experiment;
  const [budget, setBudget] = useState<number | string | undefined>(budgetUsd * 2);
  const isBusy = useTune(({ running }) => !!running);
  const input = useDraft(({ draft }) => draft?.input);
  const { value: resumption, error } = useAsync(() => resumptionOf(id), [id, done, input]);
  const needsRaise = awaiting.budget > 0;
  const raised = needsRaise && typeof budget === 'number' ? budget : undefined;
  const isBlocked = isBusy || (needsRaise && raised === undefined);
  return (
    <div className="flex flex-col gap-2 text-ink">
      {awaiting.release > 0 && (
        <p>
          {formatUsd(report.heldUsd)} is held, as the most that calls with no bill can have cost. Once you release it,
          the budget no longer covers those calls.
        </p>
      )}
      <p className="empty:hidden">{error ?? resumption?.note}</p>
      <div className="flex flex-wrap items-center gap-2">
        {needsRaise && (
          <>
            Raise the budget to $
            <NumberInput aria-label="Raised budget in dollars" className="w-20" value={budget} onChange={setBudget} />
          </>
        )}
        {awaiting.release > 0 && (
          <Button icon={Play} disabled={isBlocked} onClick={() => resumeExperiment(id, raised, true)}>
            Release {formatUsd(report.heldUsd)} and resume
          </Button>
        )}
        {runs - done + awaiting.budget + awaiting.provider > 0 && (
          <Button icon={Play} disabled={isBlocked} onClick={() => resumeExperiment(id, raised)}>
            {runs - done + awaiting.budget > 0 ? 'Resume' : 'Resume those runs'}
          </Button>
        )}
      </div>
    </div>
  );
}

/** What an experiment that is not running has left undone, and how it can go on. */
export function Unfinished({ view }: { view: ExperimentView }) {
  const { experiment, report, canGoOn } = view;
  const left = experiment.runs - experiment.done;
  const errors = sumOf(report.errors, ({ runs }) => runs);
  if (left + errors === 0) return null;
  return (
    <Callout tone="amber" className="flex flex-col gap-2">
      {left > 0 && <p>It was stopped with {plural(left, 'run')} to go. What is done is not paid for again.</p>}
      {errors > 0 && (
        <div>
          <p className="font-semibold">{plural(errors, 'run')} ended in an error, which is not counted as a failure.</p>
          {report.errors.slice(0, MOST_ERRORS).map(({ reason, runs }) => (
            <p key={reason}>
              {formatCount(runs)} × {reason}
            </p>
          ))}
          {report.errors.length > MOST_ERRORS && <p>The cells below have the rest.</p>}
        </div>
      )}
      {canGoOn && <WaysOn view={view} />}
    </Callout>
  );
}
