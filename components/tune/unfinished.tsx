import { Play } from 'lucide-react';
import { useState } from 'react';
import { formatCount, formatUsd, plural } from '@/lib/core/format';
import { sumOf } from '@/lib/core/sum';
import { useDraft } from '@/lib/page/store/draft';
import { planResume, resumeExperiment, useTune } from '@/lib/page/store/tune';
import type { ExperimentView } from '@/lib/page/worker/experiment-session';
import { Button } from '../ui/button';
import { NumberInput, type NumberValue } from '../ui/inputs';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';

const MOST_ERRORS = 3;

function ResumeOptions({ view: { experiment, report, awaiting, canRaise, budgetUsd } }: { view: ExperimentView }) {
  const { id, runs, done } = experiment;
  const [budget, setBudget] = useState<NumberValue>(budgetUsd * 2);
  const isBusy = useTune(({ running }) => !!running);
  const input = useDraft(({ draft }) => draft?.input);
  const { value: resumption, error } = useAsync(() => planResume(id), [id, done, input]);
  const raised = canRaise && typeof budget === 'number' ? budget : undefined;
  const held = formatUsd(report.heldUsd);
  const isUnfinished = done < runs || canRaise;
  return (
    <div className="flex flex-col gap-2 text-ink">
      <p className="empty:hidden">{error ?? resumption?.note}</p>
      {awaiting.release > 0 && (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <Button icon={Play} disabled={isBusy} onClick={() => resumeExperiment(id, undefined, true)}>
            Release {held} and resume
          </Button>
          <p className="grow basis-60">The budget then no longer covers those calls. They cost {held} at most.</p>
        </div>
      )}
      {(isUnfinished || awaiting.provider > 0) && (
        <div className="flex flex-wrap items-center gap-2">
          {canRaise && (
            <>
              {awaiting.release > 0 ? 'Or raise' : 'Raise'} the budget to $
              <NumberInput aria-label="Raised budget in dollars" className="w-20" value={budget} onChange={setBudget} />
            </>
          )}
          <Button
            icon={Play}
            disabled={isBusy || (canRaise && raised === undefined)}
            onClick={() => resumeExperiment(id, raised)}
          >
            {isUnfinished ? 'Resume' : 'Resume those runs'}
          </Button>
        </div>
      )}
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
      {left > 0 && (
        <p>
          It was stopped with {view.proposal && 'at most '}
          {plural(left, 'run')} to go. What is done is not paid for again.
        </p>
      )}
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
      {canGoOn && <ResumeOptions view={view} />}
    </Callout>
  );
}
