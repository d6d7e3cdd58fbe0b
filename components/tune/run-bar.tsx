import { Play, SlidersHorizontal, Sparkles, Square } from 'lucide-react';
import { formatUsd, plural } from '@/lib/core/format';
import { edit, useDraft } from '@/lib/page/store/draft';
import { closeDialog, openDialog } from '@/lib/page/store/page';
import { startExperiment, startProposal, stopExperiment, tuner, useTune } from '@/lib/page/store/tune';
import { EXPERIMENT } from '@/lib/scenario/experiment-limits';
import { realToolsOf } from '@/lib/scenario/real-parts';
import type { Problem } from '@/lib/scenario/validation/problems';
import type { ExperimentReview } from '@/lib/tune/review';
import { describeDenied } from '@/lib/tune/wording';
import { ProblemText } from '../forms/problem-text';
import { useProblem } from '../forms/use-problem';
import { Button, IconButton, TextButton } from '../ui/button';
import { Field } from '../ui/field';
import { NumberInput, Select } from '../ui/inputs';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';

const APPROVALS = [
  ['deny', 'Say no to every one'],
  ['simulated', 'Say yes to simulated tools'],
  ['sandboxed', 'Say yes to simulated and JavaScript tools'],
] as const;

export function RunSettings() {
  const { repeats, budgetUsd, approvals = 'deny' } = useDraft(({ draft }) => draft?.input) ?? {};
  return (
    <div className="flex flex-col gap-3">
      <div className="grid grid-cols-2 gap-3">
        <Field label="Repeats" hint="Runs of each case, for each variant." error={useProblem(['repeats'])}>
          {(control) => (
            <NumberInput placeholder="1" value={repeats} onChange={(next) => edit(['repeats'], next)} {...control} />
          )}
        </Field>
        <Field
          label="Budget in dollars"
          hint={
            budgetUsd === undefined
              ? "For all runs. Set it, and the mock's dollars count too."
              : "For all runs, the mock's too."
          }
          error={useProblem(['budgetUsd'])}
        >
          {(control) => (
            <NumberInput
              isMoney
              placeholder={String(EXPERIMENT.budgetUsd)}
              value={budgetUsd}
              onChange={(next) => edit(['budgetUsd'], next)}
              {...control}
            />
          )}
        </Field>
      </div>
      <Field label="When a call needs approval">
        {(control) => (
          <Select
            choices={APPROVALS}
            value={approvals}
            onChange={(next) => edit(['approvals'], next === 'deny' ? undefined : next)}
            {...control}
          />
        )}
      </Field>
    </div>
  );
}

const useIsUnfinished = () =>
  useDraft(({ draft }) => draft?.yaml?.pending || Object.keys(draft?.typed ?? {}).length > 0);

export function ProposeSection() {
  const source = useDraft(({ draft }) => draft?.input);
  const { value: check } = useAsync(
    async () => source && (await tuner()).check({ input: source, proposes: true }),
    [source],
  );
  const isRunning = useTune(({ running }) => !!running);
  const isUnfinished = useIsUnfinished();
  const [problem] = check?.problems ?? [];
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-center gap-1">
        <Button
          icon={Sparkles}
          className="grow"
          disabled={isRunning || isUnfinished || !!problem}
          onClick={startProposal}
        >
          Propose better wording
        </Button>
        <IconButton
          label="Choose what it may rewrite"
          icon={SlidersHorizontal}
          onClick={() => openDialog({ is: 'part', path: ['propose'] })}
        />
      </div>
      <p className="line-clamp-4 text-xs wrap-anywhere text-muted">
        A model reads the failed runs, and rewrites the prompt and the descriptions.{' '}
        {problem ? problem.message : check?.review?.proposal}
      </p>
    </div>
  );
}

/** Pasted tools count as destructive, so without this a first experiment would fail every run, and be paid for. */
export function DeniedToolsWarning({ review: { denied } }: { review: ExperimentReview }) {
  const input = useDraft(({ draft }) => draft?.input);
  if (!input || denied.length === 0) return null;
  const real = realToolsOf(input).filter(({ name }) => denied.includes(name));
  const inSandbox = real.filter(({ server, command }) => !server && !command);
  const [approvals, label] = APPROVALS[inSandbox.length > 0 ? 2 : 1];
  const helps =
    (inSandbox.length > 0 || real.length < denied.length) && ![approvals, 'sandboxed'].includes(input.approvals ?? '');
  function approve(): void {
    edit(['approvals'], approvals);
    closeDialog();
  }
  return (
    <Callout tone="amber" className="w-full text-xs">
      {describeDenied(denied)}{' '}
      {helps && (
        <TextButton className="font-semibold text-amber! underline" onClick={approve}>
          {label}
        </TextButton>
      )}
      {!helps && real.length > inSandbox.length && 'An MCP tool is approved only on the command line.'}
    </Callout>
  );
}

export function RunBar({ check }: { check?: { problems: Problem[]; review?: ExperimentReview } }) {
  const running = useTune((state) => state.running);
  const isUnfinished = useIsUnfinished();
  const [first] = check?.problems ?? [];
  const problem = isUnfinished
    ? 'Something typed in the scenario is not valid yet.'
    : first && <ProblemText problems={[first]} />;
  const review = check?.review;
  return (
    <div className="row-start-2 flex flex-wrap items-center gap-x-3 gap-y-2 border-t bg-panel px-4 py-3 lg:border-r">
      {review && <DeniedToolsWarning review={review} />}
      <div className="min-w-0 flex-1">
        {problem && <p className="line-clamp-3 text-xs wrap-anywhere text-red">{problem}</p>}
        {review && !problem && (
          <>
            <p className="font-semibold">{plural(review.runs, 'run')}</p>
            <p className="text-xs text-muted">
              {review.live.length > 0
                ? `At most ${formatUsd(review.worstUsd)} of real money`
                : review.browserModels.length > 0
                  ? 'In this browser, and free'
                  : 'Simulated, and free'}
            </p>
          </>
        )}
      </div>
      {running ? (
        <Button icon={Square} className="*:fill-current" onClick={stopExperiment}>
          {running.isStopping ? 'Stop without waiting' : 'Stop'}
        </Button>
      ) : (
        <Button look="primary" icon={Play} disabled={!!problem} onClick={startExperiment}>
          Run the experiment
        </Button>
      )}
    </div>
  );
}
