import { runsIn, type Spending, type Trial } from './experiment';
import type { Plan } from './plan';
import { readProposal } from './propose/outcome';
import { buildReport } from './report';

/** What is shown and exported of an experiment or a proposal. `columns` are the places of its variants in the plan. */
export function readResults(
  plan: Plan,
  trials: Trial[],
  showsHoldout: boolean,
  spending: readonly Spending[] = trials,
) {
  if (plan.proposal) return readProposal(plan, trials, showsHoldout, spending);
  const report = buildReport(plan, trials, showsHoldout, spending);
  const columns = plan.variants.map((_, index) => index);
  return { design: plan, trials, columns, report, proposal: undefined, done: trials.length, runs: runsIn(plan) };
}
