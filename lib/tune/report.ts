import { countEach, groupBy } from '../core/group';
import { toUsd } from '../core/money';
import { sumOf } from '../core/sum';
import { type Design, locateRun, type Spending, type Trial } from './experiment';
import { groupMistakes, type Mistake } from './mistakes';
import { allPassRate, compareWithBaseline, type Difference, type Interval, type Split, wilson } from './statistics';
import { describeDifference, describeWinner } from './wording';

export interface Tally {
  runs: number;
  passed: number;
  errors: number;
}

export interface Reason {
  reason: string;
  runs: number;
}

export interface Score extends Tally {
  name: string;
  /** Whether it ran on the mock. */
  simulated: boolean;
  /** `{ rate, low, high }`, with the 95% Wilson interval, of the runs that were not errors. */
  passRate: Interval | null;
  /** pass^k, as `{ k, rate }`: the chance that all `k` repeats of a case pass. A case with an error is left out. */
  passK: { k: number; rate: number } | null;
  /** Runs that did all that was expected, and that a guard had to stop all the same. */
  passedStopped: number;
  meanSteps: number | null;
  meanCostUsd: number | null;
  costUsd: number;
  heldUsd: number;
  /** In how many runs each guard fired. */
  fired: Record<string, number>;
  /** Why its runs failed, the commonest first. */
  failures: Reason[];
  mistakes: Mistake[];
  /** How it compares with the baseline. Left out for the baseline itself. */
  difference?: Difference & { sentence: string };
}

interface CaseRow {
  index: number;
  name: string;
  /** One for each variant. `worse`: it lost more repeats to the baseline than it won. */
  cells: (Tally & { worse: boolean })[];
}

/** The results of some of the cases. */
export interface Findings {
  /** The result, in a sentence. */
  headline: string;
  variants: Score[];
  tags: { tag: string; cells: Tally[] }[];
  cases: CaseRow[];
}

export interface Report extends Findings {
  /** What the agent cost in every run, held out or not, finished or not. */
  costUsd: number;
  /** What the support model cost on top of that. No mean or comparison counts it. */
  supportUsd: number;
  /** The most that calls with no bill can have cost on top of that. No mean or comparison counts it. */
  heldUsd: number;
  /** Held money that was released, so that the budget no longer counts it. It may still have been billed. */
  releasedUsd: number;
  /** The part of the cost that is the mock's, and so no real money. */
  pretendUsd: number;
  /** Why runs ended in an error, as `{ reason, runs }`. */
  errors: Reason[];
  /** How many cases are held out, and their results if those were asked for. */
  holdout: { cases: number; findings?: Findings };
}

export function reasonsFor(outcome: Trial['outcome'], trials: readonly Trial[]): Reason[] {
  const reasons = trials.flatMap((trial) => (trial.outcome === outcome ? trial.reasons : []));
  const counted = [...countEach(reasons)].map(([reason, runs]) => ({ reason, runs }));
  return counted.sort((one, other) => other.runs - one.runs);
}

export function countOutcomes(trials: readonly Trial[]): Tally {
  const count = (wanted: Trial['outcome']) => trials.filter(({ outcome }) => outcome === wanted).length;
  return { runs: trials.length, passed: count('passed'), errors: count('error') };
}

const sumUsd = (runs: readonly Spending[], part: 'support' | 'held' | 'released') =>
  toUsd(sumOf(runs, (run) => run[part] ?? 0));

/** The agent's alone. */
const sumCostUsd = (runs: readonly Spending[]): number => toUsd(sumOf(runs, ({ cost, support = 0 }) => cost - support));

export function sumSpending(runs: readonly Spending[]) {
  return { costUsd: sumCostUsd(runs), supportUsd: sumUsd(runs, 'support'), heldUsd: sumUsd(runs, 'held') };
}

function scoreVariant(
  design: Design,
  { name, simulated }: Design['variants'][number],
  trials: readonly Trial[],
): Score {
  const tally = countOutcomes(trials);
  const judged = trials.filter(({ outcome }) => outcome !== 'error');
  const mean = (total: number) => (judged.length > 0 ? total / judged.length : null);
  const byCase = [...groupBy(judged, ({ index }) => locateRun(design, index).case).values()];
  const allPass = allPassRate(
    byCase.map((own) => ({ passed: countOutcomes(own).passed, tries: own.length })),
    design.repeats,
  );
  const firings = judged.flatMap(({ fired }) => fired);
  return {
    name,
    simulated,
    ...tally,
    passRate: wilson(tally.passed, judged.length),
    passK: allPass === null ? null : { k: design.repeats, rate: allPass },
    passedStopped: judged.filter(({ outcome, status }) => outcome === 'passed' && status === 'stopped').length,
    meanSteps: mean(sumOf(judged, ({ steps }) => steps)),
    meanCostUsd: mean(sumCostUsd(judged)),
    ...sumSpending(trials),
    fired: Object.fromEntries(countEach(firings)),
    failures: reasonsFor('failed', trials),
    mistakes: groupMistakes(design, trials),
  };
}

/** Only repeats that both sides finished count. */
function countWins(design: Design, baseline: readonly Trial[], trials: readonly Trial[]): Split {
  const repeatOf = ({ index }: Trial) => locateRun(design, index).repeat;
  const before = new Map(baseline.map((trial) => [repeatOf(trial), trial.outcome]));
  const count = (from: Trial['outcome'], to: Trial['outcome']) =>
    trials.filter((trial) => trial.outcome === to && before.get(repeatOf(trial)) === from).length;
  return { wins: count('failed', 'passed'), losses: count('passed', 'failed') };
}

const isJudged = (cell: readonly Trial[] = []) => cell.some(({ outcome }) => outcome !== 'error');

/** `grid` holds the trials by case, then by variant. */
function buildFindings(design: Design, grid: Trial[][][], holdout: boolean): Findings {
  const rows = design.cases.flatMap((each, index) => {
    const cells = grid[index] ?? [];
    if (each.holdout !== holdout) return [];
    return { ...each, index, cells, splits: cells.map((cell) => countWins(design, cells[0] ?? [], cell)) };
  });
  const column = (from: typeof rows, variant: number) => from.flatMap(({ cells }) => cells[variant] ?? []);
  const scores = design.variants.map((variant, index) => scoreVariant(design, variant, column(rows, index)));
  const differences = compareWithBaseline(
    scores.slice(1).map((_, index) => rows.flatMap(({ splits }) => splits[index + 1] ?? [])),
  );
  const variants = scores.map((score, index): Score => {
    const difference = differences[index - 1];
    if (!difference) return score;
    const compared = rows.filter(({ cells }) => isJudged(cells[0]) && isJudged(cells[index])).length;
    return { ...score, difference: { ...difference, sentence: describeDifference(difference, compared) } };
  });

  const tagged = new Map<string, typeof rows>();
  for (const row of rows)
    for (const tag of new Set(row.tags)) (tagged.get(tag) ?? tagged.set(tag, []).get(tag))?.push(row);
  return {
    headline: describeWinner(variants),
    variants,
    tags: [...tagged].map(([tag, own]) => ({
      tag,
      cells: scores.map((_, index) => countOutcomes(column(own, index))),
    })),
    cases: rows.map(({ index, name, cells, splits }) => ({
      index,
      name,
      cells: splits.map(({ wins, losses }, variant) => ({
        ...countOutcomes(cells[variant] ?? []),
        worse: losses > wins,
      })),
    })),
  };
}

/** `spending` is that of every run, where some have spent money and have no trial yet. */
export function buildReport(
  design: Design,
  trials: readonly Trial[],
  showsHoldout: boolean,
  spending: readonly Spending[] = trials,
): Report {
  const grid = design.cases.map(() => design.variants.map((): Trial[] => []));
  for (const trial of trials) {
    const place = locateRun(design, trial.index);
    grid[place.case]?.[place.variant]?.push(trial);
  }
  const heldOut = design.cases.filter(({ holdout }) => holdout).length;
  return {
    ...buildFindings(design, grid, false),
    ...sumSpending(spending),
    releasedUsd: sumUsd(spending, 'released'),
    pretendUsd: sumCostUsd(spending.filter(({ index }) => design.variants[locateRun(design, index).variant]?.pretends)),
    errors: reasonsFor('error', trials),
    holdout: { cases: heldOut, ...(showsHoldout && heldOut > 0 && { findings: buildFindings(design, grid, true) }) },
  };
}
