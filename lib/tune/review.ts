import { sum } from '../core/sum';
import { needsApproval } from '../guards/rules/approval';
import { hostOf, originOf } from '../models/providers/hosts';
import { approves } from '../run/answers';
import { type LiveReview, reviewLive } from '../run/live-review';
import { browserModelIds, usesRealModel } from '../scenario/real-parts';
import { realModelOf, type Scenario } from '../scenario/schema';
import { withSupportAsModel } from '../scenario/support';
import { lacksResult } from '../tools/no-result';
import type { StartSandbox } from '../tools/sandbox/threads';
import { runsIn } from './experiment';
import { type Plan, planRun } from './plan';
import { requireWorkable } from './preflight';
import { describeProposalPlan, mostRunsFrom } from './propose/outcome';

interface VariantReview extends LiveReview {
  name: string;
  /** Its hosts that refuse calls which come without a key. */
  keyedHosts: string[];
}

/** What a person sees before an experiment starts. */
export interface ExperimentReview {
  runs: number;
  /** The variants with a model at a host, or real tools. */
  live: VariantReview[];
  /** The ids of the models that run inside the page. */
  browserModels: string[];
  /** Every server that it calls, for a model or a tool. */
  origins: string[];
  /** The most real money that it can spend: its budget, or less if the runs' own budgets add up to less. */
  worstUsd: number;
  /** Tools that a case must run, and whose approval every variant would be denied. Those cases cannot pass. */
  denied: string[];
  /** For a proposal: what it will do. Its `runs` are the most that it makes. */
  proposal?: string;
  /** Tools that would tell a real model only "ok". */
  resultless: string[];
}

function asksFor({ tools, guards: { approval } }: Scenario, name: string): boolean {
  const tool = tools.find((each) => each.name === name);
  if (!tool || !approval || [approval.action].flat()[0] !== 'ask') return false;
  return needsApproval(tool, approval.from);
}

function deniedTools(plan: Plan): string[] {
  const needed = plan.cases.flatMap((_, index) => {
    const { calls = [], callsWith = [] } = planRun(plan, index * plan.variants.length).own.expect;
    return [...calls, ...callsWith.map(({ tool }) => tool)];
  });
  return [...new Set(needed)].filter((tool) =>
    plan.variants.every(({ scenario }) => asksFor(scenario, tool) && !approves(plan.approvals, scenario, tool)),
  );
}

function resultlessTools({ variants, cases }: Plan): string[] {
  const tools = variants.flatMap(({ scenario }) => (usesRealModel(scenario) ? scenario.tools : []));
  return [...new Set(tools.flatMap((tool) => (lacksResult(tool, cases) ? tool.name : [])))];
}

/** Throws a `DocumentError` if the experiment cannot work. */
export async function reviewExperiment(plan: Plan, startSandbox?: StartSandbox): Promise<ExperimentReview> {
  await requireWorkable(plan, startSandbox);
  const live: VariantReview[] = [];
  const worstOfRuns: number[] = [];
  for (const { name, scenario } of plan.proposal ? plan.variants.slice(0, 1) : plan.variants) {
    const review = await reviewLive(scenario);
    if (!review) continue;
    const models = [scenario, withSupportAsModel(scenario)].flatMap((each) => (each && realModelOf(each)) ?? []);
    live.push({ ...review, name, keyedHosts: models.filter((model) => hostOf(model)?.needsKey).map(originOf) });
    const prices = [review.model && review.price, review.support?.price];
    const isFree = prices.every((price) => Object.values(price || {}).every((rate) => rate === 0));
    const costsNothing = isFree && scenario.tools.every(({ costUsd }) => costUsd === 0);
    worstOfRuns.push(costsNothing ? 0 : (review.budgetUsd ?? Infinity));
  }
  const worstOfAll = sum(worstOfRuns) * plan.cases.length * plan.repeats;
  // The proposer's own calls have no budget but the experiment's.
  const worstUsd = plan.proposal && worstOfAll > 0 ? plan.budgetUsd : Math.min(plan.budgetUsd, worstOfAll);
  const servers = live.flatMap(({ tools }) => tools.flatMap(({ server }) => (server ? new URL(server).origin : [])));
  const origins = [
    ...new Set([...live.flatMap(({ hosts, support }) => hosts.concat(support?.host ?? [])), ...servers]),
  ];
  const browserModels = [...new Set(plan.variants.flatMap(({ scenario }) => browserModelIds(scenario)))];
  const size = plan.proposal
    ? { runs: mostRunsFrom(plan, 0), proposal: describeProposalPlan(plan) }
    : { runs: runsIn(plan) };
  return {
    ...size,
    live,
    browserModels,
    origins,
    worstUsd,
    denied: deniedTools(plan),
    resultless: resultlessTools(plan),
  };
}

/** The hosts that need a key and have none. */
export function missingKeys({ live }: ExperimentReview, keyFor: (origin: string) => string | undefined): string[] {
  const needing = live.flatMap(({ keyedHosts }) => keyedHosts);
  return [...new Set(needing)].filter((origin) => !keyFor(origin)?.trim());
}
