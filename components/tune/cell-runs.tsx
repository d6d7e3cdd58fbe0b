import { ArrowLeft } from 'lucide-react';
import { useEffect, useState } from 'react';
import { engine } from '@/lib/page/store/engine';
import { type Cell, tuner, useTune } from '@/lib/page/store/tune';
import type { ExperimentView } from '@/lib/page/worker/experiment-session';
import { describeRunCost } from '@/lib/tune/wording';
import { Timeline } from '../playground/run/timeline';
import { Button } from '../ui/button';
import { ErrorText } from '../ui/field';
import { Select } from '../ui/inputs';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';

const OUTCOMES = { passed: ['green', 'Passed.'], failed: ['red', 'Failed.'], error: ['amber', 'Error.'] } as const;

/** The runs of one case under one variant, in the timeline. A failed one is shown first. */
export function CellRuns({ view: { experiment, report }, cell }: { view: ExperimentView; cell: Cell }) {
  const { id } = experiment;
  const [repeat, setRepeat] = useState<string>();
  const [opener] = useState(document.activeElement);
  useEffect(() => () => void (opener instanceof HTMLElement && opener.focus()), [opener]);
  const { value: trials = [] } = useAsync(async () => (await tuner()).trialsIn(id, cell), [id, cell]);
  const trial =
    trials.find((each) => String(each.repeat) === repeat) ??
    trials.find(({ outcome }) => outcome === 'failed') ??
    trials[0];
  const { value: opened, error } = useAsync(
    async () => trial && { index: trial.index, run: await (await tuner()).openRun(id, trial.index) },
    [id, trial?.index],
  );
  const run = opened?.index === trial?.index ? opened?.run : undefined;
  const cases = [...report.cases, ...(report.holdout.findings?.cases ?? [])];

  return (
    <>
      <div className="run-column flex flex-col gap-2 py-3">
        <div className="flex flex-wrap gap-2">
          <Button autoFocus icon={ArrowLeft} className="mr-auto" onClick={() => useTune.setState({ cell: undefined })}>
            Back to the results
          </Button>
          <Select
            aria-label="Variant"
            className="max-w-52"
            value={String(cell.variant)}
            choices={report.variants.map(({ name }, index) => [String(index), name] as const)}
            onChange={(variant) => {
              setRepeat(String(trial?.repeat));
              useTune.setState({ cell: { ...cell, variant: Number(variant) } });
            }}
          />
          <Select
            aria-label="Repeat"
            value={String(trial?.repeat)}
            choices={trials.map((each) => [String(each.repeat), `Repeat ${each.repeat + 1}: ${each.outcome}`] as const)}
            onChange={setRepeat}
          />
        </div>
        <h2 className="line-clamp-2 text-base font-semibold wrap-anywhere">
          {cases.find(({ index }) => index === cell.case)?.name}
        </h2>
        {trial && (
          <Callout role="status" tone={OUTCOMES[trial.outcome][0]}>
            <p>
              <strong>{OUTCOMES[trial.outcome][1]}</strong> {trial.reasons.join(' ')}
            </p>
            <p className="text-xs/5">
              {run?.headline} It cost {describeRunCost(trial)}
              {report.variants[cell.variant]?.simulated ? ', in a simulation.' : '.'}
            </p>
          </Callout>
        )}
        {error && <ErrorText>{error}</ErrorText>}
      </div>
      {run && (
        <Timeline
          key={run.id}
          rows={run.rows}
          record={{
            runId: run.id,
            evidence: [],
            inBrowser: run.inBrowser,
            stoppedAt: trial?.status === 'stopped' ? trial.steps : undefined,
            wholeText: (index) => engine().wholeText(run.id, index),
          }}
        />
      )}
    </>
  );
}
