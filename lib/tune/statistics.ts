import { sum, sumOf } from '../core/sum';

/** How often two variants that do equally well may be called different. */
export const FALSE_ALARMS = 0.05;
const Z_95 = 1.959964;
/** The cases count as agreeing if the runs lost in some are at most this share of the runs won in the others. */
const MOST_OPPOSING_SHARE = 0.1;

export interface Interval {
  rate: number;
  low: number;
  high: number;
}

/** The 95% Wilson interval, which stays valid at 0%, at 100% and on few runs. Null when there are none. */
export function wilson(passed: number, total: number): Interval | null {
  if (total === 0) return null;
  const rate = passed / total;
  const pull = Z_95 ** 2 / total;
  const centre = (rate + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((rate * (1 - rate) + pull / 4) / total)) / (1 + pull);
  return { rate, low: passed === 0 ? 0 : centre - reach, high: passed === total ? 1 : centre + reach };
}

/** pass^k: the chance that `k` tries of a case all pass, averaged over the cases that have that many. */
export function allPassRate(cases: readonly { passed: number; tries: number }[], k: number): number | null {
  const chances = cases
    .filter(({ tries }) => tries >= k)
    .map(({ passed, tries }) => {
      let chance = 1;
      for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, passed - drawn) / (tries - drawn);
      return chance;
    });
  return chances.length > 0 ? sum(chances) / chances.length : null;
}

/** The exact chance that a fair coin splits at least this unevenly, either way. */
export function signTest(wins: number, losses: number): number {
  const tosses = wins + losses;
  // In logarithms, because 2 to the power of a thousand tosses is out of range.
  let logTerm = -tosses * Math.LN2;
  let tail = 0;
  for (let heads = 0; heads <= Math.min(wins, losses); heads++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((tosses - heads) / (heads + 1));
  }
  return Math.min(1, 2 * tail);
}

/** Holm's correction, so that trying more variants does not raise the chance of a false winner. */
export function holm(chances: readonly number[]): number[] {
  const rising = chances.toSorted((one, other) => one - other);
  const scaled = rising.map((chance, rank) => chance * (rising.length - rank));
  return chances.map((chance) => Math.min(1, Math.max(...scaled.slice(0, rising.indexOf(chance) + 1))));
}

/** The repeats of one case in which only the variant passed, and those in which only the baseline did. */
export interface Split {
  wins: number;
  losses: number;
}

export interface Difference extends Split {
  verdict: 'better' | 'worse' | 'could-be-chance';
  /** Enough cases differ to expect the same of other cases like them. */
  generalises: boolean;
  casesBetter: number;
  casesWorse: number;
  /** The chance of a split this uneven from equal variants: among the runs, and among the cases. */
  p: { runs: number; cases: number };
}

function tally(splits: readonly Split[]) {
  const leads = splits.map(({ wins, losses }) => wins - losses);
  return {
    wins: sumOf(splits, ({ wins }) => wins),
    losses: sumOf(splits, ({ losses }) => losses),
    gains: leads.filter((lead) => lead > 0),
    drops: leads.filter((lead) => lead < 0).map(Math.abs),
  };
}

/**
 * Compares each variant with the baseline, from its split in each case. The runs must rule out luck in the repeats.
 * But repeats of one case go together, so the cases must also agree, or be a clear majority with one vote each.
 */
export function compareWithBaseline(variants: readonly (readonly Split[])[]): Difference[] {
  const tallies = variants.map(tally);
  const byRuns = holm(tallies.map(({ wins, losses }) => signTest(wins, losses)));
  const byCases = holm(tallies.map(({ gains, drops }) => signTest(gains.length, drops.length)));
  return tallies.map(({ wins, losses, gains, drops }, index) => {
    const p = { runs: byRuns[index] ?? 1, cases: byCases[index] ?? 1 };
    const [ahead, behind] = wins > losses ? [gains, drops] : [drops, gains];
    const isReal = p.runs <= FALSE_ALARMS;
    const generalises = isReal && p.cases <= FALSE_ALARMS && ahead.length > behind.length;
    const differs = generalises || (isReal && sum(behind) <= MOST_OPPOSING_SHARE * sum(ahead));
    const verdict = differs ? (wins > losses ? 'better' : 'worse') : 'could-be-chance';
    return { verdict, generalises, wins, losses, casesBetter: gains.length, casesWorse: drops.length, p };
  });
}
