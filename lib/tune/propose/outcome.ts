import { formatCount, plural } from '../../core/format';
import type { Variant } from '../../scenario/experiment-schema';
import { type Design, locateRun, runsIn, type Spending, type Trial } from '../experiment';
import type { Plan } from '../plan';
import { buildReport, type Report, reasonsFor, type Score } from '../report';
import { formatTally } from '../wording';
import { questionIndex } from './plan';
import { type Round, readSearch, type Search } from './search';

const NAME = 'proposed';
/** With fewer, no split of the cases passes the sign test. */
const LEAST_HELD_OUT = 6;

export interface Proposal {
  /** `better` only when the held-out cases show a gain that is unlikely to be chance. */
  verdict: 'better' | 'could-be-chance' | 'worse' | 'nothing-better' | 'nothing-failed' | 'unfinished';
  /** The best wording found, to add to `variants`. Left out when no rewrite helped. */
  variant?: Variant;
  /** What it changes, as `{ path, before, after }`. */
  changes: { path: string; before: string; after: string }[];
  /** Each rewrite, as `{ number, isKept, result, changes }`. */
  rounds: Round[];
  /** The scores of the baseline and of that variant on the held-out cases, once they are all in. */
  heldOut?: Score[];
  /** What it is doing, or what cut it short. */
  note?: string;
}

const countCases = ({ cases }: Plan, holdout: boolean) => cases.filter((each) => each.holdout === holdout).length;

const warnOfFewCases = (plan: Plan) =>
  countCases(plan, true) < LEAST_HELD_OUT
    ? `It takes ${LEAST_HELD_OUT} held-out cases to show a gain, so add more.`
    : undefined;

/** What a person should know before paying for it. */
export function describeProposalPlan(plan: Plan): string {
  const heldOut = countCases(plan, true);
  const rounds = plural(plan.variants.length - 1, 'rewrite');
  return `It tries up to ${rounds} on ${plural(countCases(plan, false), 'case')}, then scores the best on ${formatCount(heldOut)} held out. ${warnOfFewCases(plan) ?? ''}`.trim();
}

/** The most runs that it makes, from this round on. The baseline's is round 0. */
export const mostRunsFrom = (plan: Plan, round: number): number =>
  plan.repeats * ((plan.variants.length - round) * countCases(plan, false) + 2 * countCases(plan, true));

function countRunsLeft(plan: Plan, { next, rounds }: Search, trials: ReadonlyMap<number, Trial>): number {
  const open = next?.indexes.filter((index) => !trials.has(index)).length ?? 0;
  // Runs that wait for money or a server hold up all later ones, and are shown as errors.
  if (open === 0 || next?.step === 'confirm') return open;
  const round = next?.step === 'baseline' ? 0 : rounds.length + 1;
  const made = [...trials.keys()].filter((index) => index < runsIn(plan) && locateRun(plan, index).variant === round);
  return mostRunsFrom(plan, round) - made.length;
}

function describeProgress(plan: Plan, { rounds, next, isCutShort }: Search): string | undefined {
  const round = `Round ${rounds.length + 1} of ${plan.variants.length - 1}`;
  if (!next)
    return isCutShort ? `The budget left room for only ${plural(rounds.length, 'round')}.` : warnOfFewCases(plan);
  return {
    baseline: 'Finding the runs that fail with the wording as it is.',
    ask: `${round}: the support model reads the failed runs.`,
    try: `${round}: trying the rewrite.`,
    confirm: 'Scoring the best wording on the held-out cases.',
  }[next.step];
}

function conclude({ next, rounds }: Search, tuning: Score[], heldOut: Score[] = []): [Proposal['verdict'], string] {
  const [before, after] = heldOut;
  if (next) return ['unfinished', 'The search for better wording is not finished.'];
  if (!before || !after?.difference) {
    const untried = rounds.every(({ changes }) => Object.keys(changes).length === 0)
      ? ': no rewrite could be tried'
      : '';
    if (rounds.length > 0)
      return ['nothing-better', `Nothing was better, in ${plural(rounds.length, 'round')}${untried}.`];
    if (!tuning[0]?.passRate) return ['nothing-better', 'Every run ended in an error, so nothing was proposed.'];
    return ['nothing-failed', 'No run failed, so there is nothing to improve. Add harder cases.'];
  }
  const scores = `it passed ${formatTally(after)} held-out runs, against ${formatTally(before)}`;
  // Repeats of a few cases can agree by luck in the wording, so the cases themselves have to show it.
  const verdict = after.difference.generalises ? after.difference.verdict : 'could-be-chance';
  const opening = {
    better: 'The new wording is better',
    worse: 'The new wording is worse',
    'could-be-chance': 'The new wording may be no better',
  };
  return [verdict, `${opening[verdict]}: ${scores}.`];
}

/** A proposal as an experiment with the baseline and the best wording, whose places in the plan are the `columns`. */
export function readProposal(plan: Plan, all: readonly Trial[], showsHoldout: boolean, spending: readonly Spending[]) {
  const byIndex = new Map(all.map((trial) => [trial.index, trial]));
  const search = readSearch(plan, byIndex);
  const { best, rounds, next } = search;
  const columns = best > 0 ? [0, best] : [0];
  const variants = plan.variants.flatMap((each, at) => (at === 0 ? each : at === best ? { ...each, name: NAME } : []));
  const design: Design = { ...plan, variants };
  const runs = all.filter(({ index }) => index < runsIn(plan));
  const trials = runs.flatMap((trial) => {
    const column = columns.indexOf(locateRun(plan, trial.index).variant);
    return column < 0
      ? []
      : { ...trial, index: Math.floor(trial.index / plan.variants.length) * columns.length + column };
  });

  const whole = buildReport(design, trials, true, spending);
  const heldOut = best > 0 && !next ? whole.holdout.findings : undefined;
  const [verdict, headline] = conclude(search, whole.variants, heldOut?.variants);
  const rewrite = byIndex.get(questionIndex(plan, best))?.rewrite;
  const proposal: Proposal = {
    verdict,
    variant: rewrite && { name: NAME, set: { ...plan.proposal?.baseline, ...rewrite } },
    changes: (plan.proposal?.texts ?? []).flatMap(({ path, text: before }) => {
      const after = rewrite?.[path] ?? before;
      return after === before ? [] : { path, before, after };
    }),
    rounds,
    heldOut: heldOut?.variants,
    note: describeProgress(plan, search),
  };
  const report: Report = {
    ...whole,
    headline,
    // The wording was chosen on these cases, so a test on them would flatter it.
    variants: whole.variants.map(({ difference: _difference, ...score }) => score),
    errors: reasonsFor('error', all),
    holdout: { cases: heldOut ? whole.holdout.cases : 0, findings: showsHoldout ? heldOut : undefined },
  };
  const left = countRunsLeft(plan, search, byIndex);
  return { design, trials, columns, report, proposal, done: runs.length, runs: runs.length + left };
}
