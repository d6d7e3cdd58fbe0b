import { clip, formatCost, formatCount, formatList, formatUsd, plural } from '../core/format';
import { groupBy } from '../core/group';
import { stringifyJson } from '../core/json';
import { toUsd } from '../core/money';
import type { Spending } from './experiment';
import type { Report, Score, Tally } from './report';
import type { ExperimentReview } from './review';
import { type Difference, FALSE_ALARMS } from './statistics';

/** Never 0% or 100% unless it is exactly that. */
export function formatShare(share: number): string {
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100}%`;
}

export function formatTally({ runs, passed, errors }: Tally): string {
  return `${formatCount(passed)} of ${formatCount(runs - errors)}`;
}

const forSupport = (usd: number) => usd > 0 && `${formatUsd(usd)} for the support model`;

export function describeCost({ costUsd, supportUsd, heldUsd, releasedUsd, pretendUsd, variants }: Report): string {
  const isAllPretend = pretendUsd === costUsd && (pretendUsd > 0 || variants.every(({ simulated }) => simulated));
  const pretend = `${formatUsd(pretendUsd)} pretend`;
  const parts = [
    isAllPretend ? pretend : `${formatUsd(costUsd - pretendUsd)} spent${supportUsd > 0 ? ' on the agent' : ''}`,
    forSupport(supportUsd),
    heldUsd > 0 && `${formatUsd(heldUsd)} held for calls that got no bill`,
    releasedUsd > 0 && `up to ${formatUsd(releasedUsd)} more for unbilled calls that you released`,
    !isAllPretend && pretendUsd > 0 && `and ${pretend}`,
  ];
  return parts.filter(Boolean).join(', ');
}

export function describeRunCost({ cost, support = 0, held = 0 }: Spending): string {
  return [formatCost(toUsd(cost - support), toUsd(held)), forSupport(toUsd(support))].filter(Boolean).join(', and ');
}

export function describeDifference(difference: Difference, cases: number): string {
  const { verdict, generalises, wins, losses, casesBetter, casesWorse, p } = difference;
  if (cases === 0) return 'It has no result to compare with the baseline.';
  if (wins + losses === 0) return 'No run came out differently from the baseline.';
  const byRuns = `Better in ${plural(wins, 'run')}, worse in ${formatCount(losses)}.`;
  const byCases = `Better in ${formatCount(casesBetter)} of ${plural(cases, 'case')}, worse in ${formatCount(casesWorse)}.`;
  const counts = cases === 1 ? byRuns : byCases;
  if (generalises) return `${counts} That is unlikely to be chance.`;
  if (p.runs > FALSE_ALARMS) return `${counts} That could be chance.`;
  if (verdict === 'could-be-chance')
    return `${counts} That could be chance in the choice of cases, so add cases rather than repeats.`;
  return `${counts} That is unlikely to be luck, but it takes more cases to show that it holds for other tasks.`;
}

/** Variants that run on the same terms, as one with all their names. */
export function groupVariants(live: ExperimentReview['live']): ExperimentReview['live'] {
  const groups = groupBy(live, (each) => stringifyJson({ ...each, name: '' }));
  return [...groups.values()].flatMap((same) =>
    same[0] ? { ...same[0], name: formatList(same.map(({ name }) => clip(name, 80))) } : [],
  );
}

export function describeDenied(tools: readonly string[]): string {
  const shown = tools.length > 4 ? [...tools.slice(0, 3), `${tools.length - 3} more`] : tools;
  return `Cases that must run ${formatList(shown, 'or')} cannot pass: the call needs approval, and would be denied.`;
}

/** A variant that loops can make every expected call, and would pass like one that finishes. */
export function describeStoppedPasses({ passedStopped }: Score): string {
  return `A guard stopped ${formatCount(passedStopped)} of the runs that passed, as their expectations allow.`;
}

const rateOf = ({ passRate }: Score) => passRate?.rate ?? 0;
const named = ({ name }: Score) => `“${clip(name, 60)}”`;

/** The answer, in one sentence. */
export function describeWinner(scores: readonly Score[]): string {
  const [baseline, ...others] = scores;
  if (!baseline || scores.every(({ runs }) => runs === 0)) return 'No runs to show.';
  if (scores.every(({ passRate }) => !passRate)) return 'Every run ended in an error, so nothing was measured.';
  if (others.length === 0) return `${named(baseline)} passed ${formatTally(baseline)} runs.`;
  const ranked = others.filter(({ passRate }) => passRate).sort((one, other) => rateOf(other) - rateOf(one));
  const [best] = ranked;
  if (!best || !baseline.passRate) return 'Errors left nothing to compare.';

  const rates = (score: Score) =>
    `it passed ${formatShare(rateOf(score))} of runs, against ${formatShare(rateOf(baseline))}`;
  const judged = (verdict: Difference['verdict']) => ranked.filter(({ difference }) => difference?.verdict === verdict);
  const [winner] = judged('better');
  if (winner) return `${named(winner)} beats ${named(baseline)}: ${rates(winner)}.`;
  const loser = judged('worse').at(-1);
  if (loser) return `${named(loser)} is worse than ${named(baseline)}: ${rates(loser)}.`;
  if (scores.every(({ passed }) => passed === 0)) return 'No run passed, under any variant.';
  if (ranked.every((score) => rateOf(score) === rateOf(baseline)))
    return `No difference: each variant passed ${formatShare(rateOf(baseline))} of its runs.`;
  return `No clear winner: ${others.length > 1 ? 'the differences' : 'the difference'} could be chance.`;
}
