import { writeFileSync } from 'node:fs';
import { indexesOf, placeOf, type Shard, type Trial } from '../../analysis/experiment/experiment';
import { costUsdOf, reportOf, tallyOf } from '../../analysis/experiment/report';
import { InputError } from '../../core/errors';
import { formatCount, formatUsd } from '../../core/format';
import { type Plan, planExperiment } from '../../runner/experiment/plan';
import { type ExperimentReview, missingKeys, reviewExperiment } from '../../runner/experiment/review';
import { loadRigs, runExperiment } from '../../runner/experiment/run-experiment';
import { distrustVariantPrices } from '../../runner/experiment/variant-prices';
import { environmentIn } from '../environment';
import { fileProblem, isSameFile } from '../files';
import { keyFor, whereKeyComesFrom } from '../keys';
import { type ApproveFlag, splitOffScenario, toolsNamedBy } from '../run/approve-flag';
import { withSettings } from '../run/settings';
import { readSource } from '../run/source';
import { cancelOnInterrupt, sayAside, sayJson, showStatus } from '../terminal';
import { describeReview, printHeading, printReport } from '../tune/print';

interface TuneFlags {
  set?: string[];
  seed?: number;
  approve?: ApproveFlag;
  live?: boolean;
  shard?: Shard;
  concurrency?: number;
  holdout?: boolean;
  junit?: string;
  csv?: string;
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

function write(file: string, text: string): void {
  try {
    writeFileSync(file, text);
  } catch (error) {
    throw fileProblem(file, 'written', error);
  }
}

/** The counts that scripts read, which cover every run. Held-out cases are also counted apart. */
function totalsOf(plan: Plan, trials: Trial[]) {
  return plan.variants.map(({ name }, variant) => {
    const own = trials.filter(({ index }) => placeOf(plan, index).variant === variant);
    const heldOut = own.filter(({ index }) => plan.cases[placeOf(plan, index).case]?.holdout);
    return { name, ...tallyOf(own), costUsd: costUsdOf(own), ...(heldOut.length > 0 && { holdout: tallyOf(heldOut) }) };
  });
}

export async function tune(name: string | undefined, flags: TuneFlags): Promise<void> {
  const { approve, shard, concurrency, junit, csv, holdout = false } = flags;
  if (name === undefined) {
    const split = splitOffScenario(approve);
    if (split.name === undefined) throw new InputError('Name a scenario with variants, as in: reins tune order.yaml');
    return tune(split.name, { ...flags, approve: split.approve });
  }

  // Everything that can be refused is, before anything is spent.
  const given = await readSource(name);
  const isForeign = given.kind !== 'scenario';
  const trusted = isForeign ? { ...given, ...(await distrustVariantPrices(given)) } : given;
  const source = await withSettings(trusted, flags.set ?? [], flags.seed);
  const planned = await planExperiment(source.input, isForeign ? { accepted: [] } : undefined);
  const plan = approve === true ? { ...planned, approvesSimulated: true } : planned;
  const approved = toolsNamedBy(
    approve,
    plan.variants.map(({ scenario }) => scenario),
  );
  const review = await reviewExperiment(plan);
  requireAccess(review, isForeign && !flags.live);
  const rigs = await loadRigs(plan, environmentIn(source.folder));
  const outputs = [junit ?? [], csv ?? []].flat();
  const taken = outputs.find((file) => isSameFile(file, name) || (file === junit && file === csv));
  if (taken) throw new InputError(`${taken} is already named in this command, and would be overwritten.`);
  for (const file of outputs) write(file, '');

  const stop = new AbortController();
  cancelOnInterrupt(stop);
  const total = indexesOf(plan, shard).length;
  if (!flags.json) printHeading(plan, total, shard);
  if (review.live.length > 0) sayAside(describeReview(review));
  const trials: Trial[] = [];
  const onTrial = (trial: Trial) => {
    trials.push(trial);
    showStatus(() => `${formatCount(trials.length)} of ${formatCount(total)} runs, ${formatUsd(costUsdOf(trials))}`);
  };
  await runExperiment(plan, rigs, { onTrial, stop: stop.signal, shard, concurrency, approved });

  const totals = totalsOf(plan, trials);
  const isComplete = trials.length === total;
  const hasWinner = isComplete && totals.some(({ runs, passed }) => passed === runs);
  const report = reportOf(plan, trials, holdout);
  if (flags.json) {
    const variants = report.variants.map(({ simulated, passRate, meanSteps, fired, difference }, index) => ({
      ...totals[index],
      ...{ simulated, passRate, meanSteps, fired, difference },
    }));
    sayJson({ variants, headline: report.headline, costUsd: report.costUsd, errors: report.errors });
  } else printReport(report, hasWinner);
  if (!isComplete) sayAside(`Stopped after ${formatCount(trials.length)} of ${formatCount(total)} runs.`);
  if (junit) write(junit, (await import('../../formats/experiment/junit')).junitXml(plan.name, plan, trials));
  if (csv) {
    const { experimentCsv, runRecordsOf } = await import('../../formats/experiment/export');
    write(csv, experimentCsv(runRecordsOf(plan, trials, holdout)));
  }
  process.exitCode = hasWinner ? 0 : 1;
}
