import { plural } from '../../core/format';
import { toNanos } from '../../core/money';
import { sumOf } from '../../core/sum';
import { locateRun, runIndexes, type Trial } from '../experiment';
import { isMetered, type Plan } from '../plan';
import { questionIndex } from './plan';

export interface Round {
  number: number;
  isKept: boolean;
  /** What came of it, in a sentence. */
  result: string;
  /** The texts that it changed. */
  changes: Record<string, string>;
}

export interface Search {
  rounds: Round[];
  /** The round whose wording is the best so far, or 0 for the baseline's. */
  best: number;
  /** The runs that fail with that wording, none of them held out. */
  failed: Trial[];
  /** Rounds were left out, to keep money for the held-out cases. */
  isCutShort?: boolean;
  /** The runs to make next. Left out once it is over. */
  next?: { step: 'baseline' | 'ask' | 'try' | 'confirm'; indexes: number[] };
}

/** Runs differ in cost, and a rewrite is longer than its original. */
const COST_MARGIN = 1.25;

/** Whether a round and then the held-out runs of two variants fit the budget, at the costs seen so far. */
function canAffordRound(plan: Plan, trials: readonly Trial[]): boolean {
  if (!isMetered(plan, 0)) return true;
  const isRun = ({ index }: Trial) => index < questionIndex(plan, 0);
  const mean = (some: Trial[]) => sumOf(some, ({ cost }) => cost) / some.length;
  const runs = plan.repeats * sumOf(plan.cases, ({ holdout }) => (holdout ? 2 : 1));
  const needed = runs * mean(trials.filter(isRun)) + mean(trials.filter((trial) => !isRun(trial)));
  return sumOf(trials, ({ cost, held = 0 }) => cost + held) + needed * COST_MARGIN <= toNanos(plan.budgetUsd);
}

/**
 * Where a proposal stands, read from its trials alone, so that resuming it is the same as going on. No choice here
 * reads the outcome of a held-out run.
 */
export function readSearch(plan: Plan, trials: ReadonlyMap<number, Trial>): Search {
  const isHeldOut = (index: number) => plan.cases[locateRun(plan, index).case]?.holdout;
  // The baseline's runs. Add a round's number to get the same case and repeat in that round.
  const baseline = runIndexes(plan).filter((index) => index % plan.variants.length === 0);
  const [tuning, heldOut] = [baseline.filter((index) => !isHeldOut(index)), baseline.filter(isHeldOut)];
  const isOpen = (index: number) => !trials.has(index) || !!trials.get(index)?.awaits;
  const has = (index: number, outcome: Trial['outcome']) => trials.get(index)?.outcome === outcome;
  const rounds: Round[] = [];
  let best = 0;
  let isCutShort = false;
  const failing = () => tuning.filter((index) => has(index + best, 'failed'));
  const standing = () => ({ rounds, best, isCutShort, failed: failing().flatMap((at) => trials.get(at + best) ?? []) });
  const waitingFor = (step: NonNullable<Search['next']>['step'], indexes: number[]) => ({
    ...standing(),
    next: { step, indexes },
  });

  if (tuning.some(isOpen)) return waitingFor('baseline', tuning);
  for (let number = 1; number < plan.variants.length && failing().length > 0; number++) {
    const question = questionIndex(plan, number);
    if (isOpen(question)) {
      const isConfirming = heldOut.some((index) => trials.has(index) || trials.has(index + best));
      isCutShort = best > 0 && (isConfirming || !canAffordRound(plan, [...trials.values()]));
      if (isCutShort) break;
      return waitingFor('ask', [question]);
    }
    const { rewrite, reasons = [] } = trials.get(question) ?? {};
    if (!rewrite) {
      rounds.push({ number, isKept: false, changes: {}, result: `Not tried. ${reasons.join(' ')}` });
      continue;
    }
    // A rewrite that mends no failed run cannot win, so the other runs are saved.
    const wins = failing().filter((index) => has(index + number, 'passed')).length;
    const hasTriedFailing = !failing().some((index) => isOpen(index + number));
    const wanted = (hasTriedFailing && wins > 0 ? tuning : failing()).map((index) => index + number);
    if (wanted.some(isOpen)) return waitingFor('try', wanted);

    const losses = tuning.filter((index) => has(index + best, 'passed') && has(index + number, 'failed')).length;
    const before = trials.get(questionIndex(plan, best))?.rewrite;
    const changes = Object.fromEntries(Object.entries(rewrite).filter(([path, text]) => text !== before?.[path]));
    const result = `It mended ${wins} of ${plural(failing().length, 'failed run')}${wins > 0 ? `, and broke ${losses}` : ''}.`;
    rounds.push({ number, isKept: wins > losses, changes, result });
    if (wins > losses) best = number;
  }
  const last = best > 0 ? heldOut.flatMap((index) => [index, index + best]) : [];
  return last.some(isOpen) ? waitingFor('confirm', last) : standing();
}
