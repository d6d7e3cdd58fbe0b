import { Download, Eye, EyeOff } from 'lucide-react';
import { useEffect } from 'react';
import { formatCount, plural } from '@/lib/core/format';
import { isSameJson } from '@/lib/core/json';
import { download, fileName } from '@/lib/page/store/downloads';
import { useDraft } from '@/lib/page/store/draft';
import { tryOrReport } from '@/lib/page/store/notices';
import { followOtherTab, showHoldout, tuner, useTune } from '@/lib/page/store/tune';
import type { ExperimentView } from '@/lib/page/worker/experiment-session';
import { describeCost } from '@/lib/tune/wording';
import { Button } from '../ui/button';
import { Badge, Callout } from '../ui/tones';
import { Earlier, whenOf } from './history';
import { ProposalOutcome } from './proposal';
import { Scores } from './scores';
import { Tables } from './tables';
import { Unfinished } from './unfinished';

const CARD = 'flex flex-col gap-4 rounded-xl border bg-panel p-4 sm:p-5';

function exportAs({ experiment }: ExperimentView, format: 'csv' | 'json'): Promise<void> {
  return tryOrReport(async () => {
    const blob = await (await tuner()).exportAs(experiment.id, format, useTune.getState().showsHoldout);
    download(`${fileName(experiment.input.name)}.experiment.${format}`, blob);
  });
}

function Holdout({ view: { report, proposal }, judges }: { view: ExperimentView; judges: boolean }) {
  const { cases, findings } = report.holdout;
  if (cases === 0) return null;
  return (
    <section aria-label="Held-out cases" className="flex flex-col gap-5">
      <div className={CARD}>
        <div className="flex flex-wrap items-center justify-between gap-2">
          <div className="min-w-0 grow basis-60">
            <h2 className="font-semibold">Held out: {plural(cases, 'case')}</h2>
            <p className={findings ? '' : 'text-muted'}>
              {(proposal && 'Their scores are above. Look at the runs once you have settled on a wording.') ||
                (judges && findings?.headline) ||
                'Look once you have settled on a wording, to see if it only fits the rest.'}
            </p>
          </div>
          <Button icon={findings ? EyeOff : Eye} onClick={() => showHoldout(!findings)}>
            {findings ? 'Hide' : 'Show'} their results
          </Button>
        </div>
        {findings && !proposal && <Scores scores={findings.variants} judges={judges} />}
      </div>
      {findings && <Tables {...findings} />}
    </section>
  );
}

export function Results({ view }: { view: ExperimentView }) {
  const { experiment, report, proposal, unsaved, silence, canGoOn, isRunningElsewhere } = view;
  const { id, done, runs } = experiment;
  const here = useTune((state) => (state.running?.id === id ? state.running : undefined));
  const running = !!here || !!isRunningElsewhere;
  const isOpenToOthers = !here && (canGoOn || running);
  useEffect(() => (isOpenToOthers ? followOtherTab() : undefined), [isOpenToOthers]);
  const input = useDraft(({ draft }) => draft?.input);
  const isStale = !isSameJson({ ...input, budgetUsd: 0 }, { ...experiment.input, budgetUsd: 0 });
  const isSimulated = report.variants.every(({ simulated }) => simulated);
  const isMeasured = report.variants.some(({ passRate }) => passRate);
  const doing = here?.isStopping
    ? 'Stopping, once the calls under way are back…'
    : here
      ? proposal
        ? 'Looking for better wording…'
        : 'Running…'
      : 'Running in another tab…';
  return (
    <>
      <section aria-label="Answer" className={CARD}>
        <div className="flex flex-col gap-1">
          <h2 aria-live="polite" className="text-base font-semibold wrap-anywhere">
            {running ? doing : report.headline}
          </h2>
          <p className="text-muted tabular-nums">
            {isSimulated && (
              <Badge tone="amber" className="mr-2">
                simulation
              </Badge>
            )}
            {done < runs && `${formatCount(done)} of ${proposal ? 'at most ' : ''}`}
            {plural(runs, 'run')} · {describeCost(report)}
            {!running && ` · ${whenOf(experiment)}`}
            {isStale && ' · the scenario on screen differs from the one that ran'}
          </p>
          {running && (
            <progress
              aria-label="Runs done"
              value={done}
              max={runs}
              className="mt-1 h-1.5 w-full overflow-hidden rounded-full bg-sunken [&::-moz-progress-bar]:bg-blue [&::-webkit-progress-bar]:bg-sunken [&::-webkit-progress-value]:bg-blue"
            />
          )}
        </div>
        {here && silence && (
          <Callout tone="amber" className="tabular-nums">
            {silence} It may be loading the model, thinking or stuck. If you stop, you can resume later.
          </Callout>
        )}
        {unsaved && <Callout tone="red">These results are not saved. {unsaved} Export them to keep them.</Callout>}
        {!running && <Unfinished key={`${id} ${view.budgetUsd}`} view={view} />}
        {proposal && <ProposalOutcome proposal={proposal} isRunning={running} />}
        {!proposal && (running || isMeasured) && <Scores scores={report.variants} judges={!running} />}
        <div className="flex flex-wrap items-center justify-end gap-2">
          <p className="grow basis-60 text-xs text-muted">
            {report.variants.some(({ simulated }) => simulated) &&
              'The mock shows a mechanism. It is no evidence about a real model.'}
          </p>
          {(['csv', 'json'] as const).map((format) => (
            <Button key={format} small icon={Download} onClick={() => exportAs(view, format)}>
              Export {format.toUpperCase()}
            </Button>
          ))}
        </div>
      </section>
      <Earlier view={view} className={CARD} />
      <Tables key={id} {...report} />
      <Holdout view={view} judges={!running} />
    </>
  );
}
