import { InputError } from '../../core/errors';
import { type Design, locateRun, runIndexes, type Shard, type Spending, type Trial } from '../../tune/experiment';
import { mixedVariants, modelFingerprints } from '../../tune/model-changes';
import { type Plan, planExperiment } from '../../tune/plan';
import { planProposal } from '../../tune/propose/plan';
import { runProposal } from '../../tune/propose/run-proposal';
import { countOutcomes, sumSpending, type Tally } from '../../tune/report';
import { readResults } from '../../tune/results';
import { type ExperimentReview, missingKeys, reviewExperiment } from '../../tune/review';
import { prepareVariants, runExperiment } from '../../tune/run-experiment';
import { distrustVariantPrices } from '../../tune/variant';
import { describeDenied } from '../../tune/wording';
import { environmentIn, keyFor, whereKeyComesFrom } from '../environment';
import { withServers } from '../mcp/consent';
import { type ApproveFlag, splitOffScenario, toolsNamedBy } from '../run/approve-flag';
import { warnOfNoResults } from '../run/no-results';
import { readSource } from '../run/source';
import { cancelOnInterrupt, sayAside, sayJson } from '../terminal';
import { type Identity, type Journal, openJournal } from '../tune/journal';
import { describeReview, printHeading, printReport } from '../tune/print';
import { trackProgress } from '../tune/progress';
import { checkReports, type ReportFlags, writeReports } from '../tune/reports';

interface TuneFlags extends ReportFlags {
  set?: string[];
  seed?: number;
  propose?: boolean;
  cases?: string;
  resume?: boolean;
  releaseHeld?: boolean;
  approve?: ApproveFlag;
  live?: boolean;
  shard?: Shard;
  concurrency?: number;
  json?: boolean;
}

function requireAccess(review: ExperimentReview, needsConsent: boolean): void {
  if (needsConsent && review.live.length > 0)
    throw new InputError(
      `This link calls real models or tools.\n${describeReview(review)}\nTo allow that, add --live.`,
    );
  const [origin] = missingKeys(review, keyFor);
  if (origin) throw new InputError(`${origin} needs a key. ${whereKeyComesFrom(origin)}`);
}

function warnOfDenials({ denied }: ExperimentReview): void {
  if (denied.length === 0) return;
  sayAside(`${describeDenied(denied)} Add --approve ${denied.join(',')}, or give the tool a milder sideEffect.`);
}

/** What identifies an experiment's journal. The budget is left out, so that it can be raised on resuming. */
function identifyExperiment(plan: Plan, shard?: Shard): Identity {
  const { variants, cases, repeats, approvals } = plan;
  const approved = [approvals.sandboxed ? 'sandboxed' : approvals.simulated, approvals.named];
  const rest = [cases, repeats, ...approved, shard, ...(plan.proposal ? [plan.proposal] : [])];
  return {
    exact: [variants.map(({ input }) => input), ...rest],
    loose: [
      variants.map(({ name, input: { model: _model, supportModel: _support, ...input } }) => [name, input]),
      ...rest,
    ],
    models: modelFingerprints(plan),
    checkModels(before, done) {
      const [mixed] = mixedVariants(plan, before, done);
      if (mixed === undefined) return;
      throw new InputError(
        `The variant "${mixed}" has results from another model. Put that back, or leave out --resume to start afresh.`,
      );
    },
  };
}

function closeJournal(journal: Journal, trials: Trial[], isComplete: boolean): void {
  const caveat = journal.hasFailed() ? 'Make room on the disk first.' : 'No call that came back is paid for twice.';
  const awaited = new Set(trials.flatMap(({ awaits }) => awaits ?? []));
  if (!isComplete) sayAside(`Run the same command again to go on. ${caveat}`);
  else if (awaited.size > 0) {
    journal.markReported();
    const release = awaited.has('release') ? ' --release-held' : '';
    const budget = awaited.has('budget') ? ' and a larger --set budgetUsd' : '';
    sayAside(`To go on with only the runs that ended in an error, add --resume${release}${budget}.`);
    if (release) sayAside('The budget then no longer covers the calls that got no bill.');
  } else journal.discard();
}

/** The counts that scripts read, which cover every run. */
interface VariantTotals {
  name: string;
  runs: number;
  passed: number;
  /** Runs that a provider's failure or the experiment's budget cut short. */
  errors: number;
  costUsd: number;
  supportUsd: number;
  heldUsd: number;
  /** The `runs`, `passed` and `errors` of the held-out cases among them, if there are any. */
  holdout?: Tally;
}

function countTotals(plan: Design, trials: Trial[], spending: Spending[]): VariantTotals[] {
  return plan.variants.map(({ name }, variant) => {
    const isOwn = ({ index }: Spending) => locateRun(plan, index).variant === variant;
    const own = trials.filter(isOwn);
    const heldOut = own.filter(({ index }) => plan.cases[locateRun(plan, index).case]?.holdout);
    const holdout = heldOut.length > 0 && { holdout: countOutcomes(heldOut) };
    return { name, ...countOutcomes(own), ...sumSpending(spending.filter(isOwn)), ...holdout };
  });
}

export async function tune(name: string | undefined, flags: TuneFlags): Promise<void> {
  const { approve, shard, concurrency, releaseHeld, holdout = false } = flags;
  const resume = flags.resume ?? releaseHeld;
  if (name === undefined) {
    const split = splitOffScenario(approve);
    if (split.name === undefined) throw new InputError('Name a scenario with variants, as in: reins tune order.yaml');
    return tune(split.name, { ...flags, approve: split.approve });
  }

  // All input is checked before anything is spent.
  const given = await readSource(name);
  const isForeign = given.kind !== 'scenario';
  const trusted = isForeign ? { ...given, ...(await distrustVariantPrices(given)) } : given;
  const source = await withServers(trusted, flags, { runsVariants: true });
  const input =
    flags.cases === undefined ? source.input : await (await import('../tune/cases')).withCasesFrom(flags.cases, source);
  const proposes = flags.propose ?? input.propose !== undefined;
  if (proposes && shard) throw new InputError('A proposal cannot be sharded, since each round builds on the last.');
  const planned = await (proposes ? planProposal : planExperiment)(input, isForeign ? { accepted: [] } : undefined);
  const named = toolsNamedBy(
    approve,
    planned.variants.map(({ scenario }) => scenario),
  );
  const simulated = approve === true || planned.approvals.simulated;
  const plan = { ...planned, approvals: { ...planned.approvals, simulated, named } };
  const environment = environmentIn(source.folder, source.openPrograms);
  const review = await reviewExperiment(plan, environment.startSandbox);
  requireAccess(review, isForeign && !flags.live);
  warnOfDenials(review);
  warnOfNoResults(review.resultless);
  const prepared = await prepareVariants(plan, environment);
  checkReports(flags, [name, flags.cases ?? []].flat());
  const isKept = review.live.length > 0 || resume;
  const stop = new AbortController();
  const journal = isKept ? await openJournal(identifyExperiment(plan, shard), resume, stop) : undefined;

  cancelOnInterrupt(stop);
  const total = proposes ? review.runs : runIndexes(plan, shard).length;
  if (!flags.json) printHeading(plan, total, shard);
  if (review.live.length > 0) sayAside(describeReview(review));
  const progress = trackProgress(plan, total, journal?.work?.done ?? []);
  if (journal?.work) sayAside(`Going on from ${progress.count()} made earlier. To start afresh, add --no-resume.`);
  const { trials, spending } = await progress.follow((listeners) =>
    (proposes ? runProposal : runExperiment)(plan, prepared, {
      ...journal?.work,
      ...listeners,
      onTrial(trial) {
        journal?.finish(trial);
        listeners.onTrial(trial);
      },
      keep: journal?.keep,
      releasesHeld: releaseHeld,
      stop: stop.signal,
      shard,
      concurrency,
    }),
  );

  const { report, proposal, design, trials: shown, done, runs } = readResults(plan, trials, holdout, spending);
  const totals = countTotals(design, shown, proposal ? shown : spending);
  const isComplete = done === (proposal ? runs : total);
  const hasWinner = proposal
    ? proposal.verdict === 'better' || proposal.verdict === 'nothing-failed'
    : isComplete && totals.some(({ runs, passed }) => passed === runs);
  if (flags.json) {
    const variants = report.variants.map(
      ({ simulated, passRate, passK, passedStopped, meanSteps, fired, failures, difference }, index) => ({
        ...totals[index],
        ...{ simulated, passRate, passK, passedStopped, meanSteps, fired, failures, difference },
      }),
    );
    const { headline, costUsd, supportUsd, heldUsd, releasedUsd, errors } = report;
    sayJson({ variants, headline, costUsd, supportUsd, heldUsd, releasedUsd, errors, proposal });
  } else if (proposal) (await import('../tune/print-proposal')).printProposal(proposal, report);
  else printReport(report, hasWinner, isComplete);
  if (!isComplete) sayAside(`Stopped after ${progress.count()}.`);
  await writeReports(flags, plan.name, design, shown);
  if (journal) closeJournal(journal, trials, isComplete);
  process.exitCode = hasWinner ? 0 : 1;
}
