import { InputError, inputProblem } from '../core/errors';
import type { SupportRole } from '../core/events';
import { clip, formatCount } from '../core/format';
import { isSameJson } from '../core/json';
import { draw } from '../core/random';
import { isReal } from '../core/tool';
import { GUARDS } from '../guards/registry';
import type { ApprovalRule } from '../run/answers';
import { expectationIn } from '../run/expect';
import { pricedModelId, requirePrice, requireSupport, resolvePrice, resolveSupportPrice } from '../run/pricing';
import type { Expectation } from '../scenario/expect-schema';
import { EXPERIMENT } from '../scenario/experiment-limits';
import type { Case, Variant } from '../scenario/experiment-schema';
import { distrustTools } from '../scenario/protection';
import { isSimulated, usesHostedModel, usesRealModel } from '../scenario/real-parts';
import { type CheckedScenario, checkScenario } from '../scenario/scenario';
import { realModelOf, type Scenario, type ScenarioInput } from '../scenario/schema';
import { findSupportRole, noSupportModel } from '../scenario/support';
import { DocumentError, type Problem } from '../scenario/validation/problems';
import { caseSetup, misplacedResponses } from './case-setup';
import { type Design, locateRun, runsIn } from './experiment';
import { applyPricedVariant, withoutExperiment } from './variant';

interface PlannedVariant extends CheckedScenario {
  name: string;
  simulated: boolean;
  /** No model and no tool is real, so its runs are made again in place of being kept. */
  isRepeatable: boolean;
  pretends: boolean;
}

/** An experiment in which every variant and every case has been checked. */
export interface Plan extends Design, Pick<Scenario, 'lesson'> {
  name: string;
  variants: PlannedVariant[];
  cases: (Design['cases'][number] & Pick<Case, 'task' | 'expect' | 'user' | 'world' | 'responses'>)[];
  budgetUsd: number;
  /** The user set the budget, so the mock's pretend dollars count against it too. */
  metersSimulated: boolean;
  approvals: ApprovalRule;
  /** Set when it proposes wording. Each variant after the first is then the place for one round's rewrite. */
  proposal?: {
    /** The texts that may be rewritten, by their paths, with the most characters that each may grow to. */
    texts: { path: string; text: string; longest: number }[];
    /** What the baseline sets, which the proposed variant has to set too. */
    baseline: Variant['set'];
  };
}

/** For somebody else's scenario: the MCP tools whose side-effect level the user has accepted. */
export type Distrust = { accepted: readonly string[] };

/** With no `supportModel`, every variant is supported by the scenario's own model, even one that changes `model`. */
export function withSharedSupport(base: Scenario, variant: CheckedScenario, role: SupportRole): CheckedScenario {
  if (base.supportModel || isSameJson(base.model, variant.scenario.model)) return variant;
  if (!usesRealModel(base)) throw noSupportModel(role);
  const { provider, id, baseUrl, maxOutputTokens, temperature, price } = base.model;
  const given = Object.entries({ provider, id, baseUrl, maxOutputTokens, temperature, price });
  const supportModel = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  return checkScenario({ ...variant.input, supportModel });
}

const costsMoney = (scenario: Scenario): boolean =>
  usesHostedModel(scenario) || scenario.tools.some((tool) => isReal(tool) && tool.costUsd > 0);

async function planVariant(base: CheckedScenario, variant: Variant, distrust?: Distrust): Promise<PlannedVariant> {
  let checked = await applyPricedVariant(base, variant);
  if (distrust) checked = checkScenario(distrustTools(checked.input, distrust.accepted, GUARDS));
  const role = findSupportRole(checked.scenario, base.scenario.cases);
  if (role) checked = withSharedSupport(base.scenario, checked, role);
  requireSupport(checked.scenario, await resolveSupportPrice(checked.scenario), role);
  const price = await resolvePrice(checked.scenario);
  requirePrice(checked.scenario, price);
  if (!price && realModelOf(checked.scenario))
    throw new InputError(
      `No price is known for "${pricedModelId(checked.scenario)}". Set model.price, or zeros if it is free.`,
    );
  return {
    ...checked,
    name: variant.name,
    simulated: !usesRealModel(checked.scenario),
    isRepeatable: isSimulated(checked.scenario),
    pretends: !costsMoney({ ...checked.scenario, supportModel: undefined }),
  };
}

function variantProblem({ name, set = {} }: Variant, earlier: Variant[], cases: Case[]): string | undefined {
  if (name.trim() === '') return 'It needs a name.';
  if (earlier.some((variant) => variant.name === name)) return `"${name}" is the name of an earlier variant.`;
  if ('task' in set && cases.every(({ task }) => task)) return 'It changes the task, but every case has its own.';
}

/** Throws a `DocumentError` with all that is wrong, so that nothing is spent on an experiment that cannot work. */
export async function planExperiment(input: ScenarioInput, distrust?: Distrust): Promise<Plan> {
  const whole = checkScenario(input);
  const { scenario } = whole;
  const { repeats = 1, budgetUsd, approvals = 'deny' } = scenario;
  const written: Variant[] = scenario.variants?.length ? scenario.variants : [{ name: EXPERIMENT.baseline }];
  const cases: Case[] = scenario.cases?.length ? scenario.cases : [{}];
  const base = { scenario, input: withoutExperiment(whole.input) };

  const variants: PlannedVariant[] = [];
  const problems: Problem[] = [];
  for (const [index, variant] of written.entries()) {
    try {
      const problem = variantProblem(variant, written.slice(0, index), cases);
      if (problem) throw new InputError(problem);
      variants.push(await planVariant(base, variant, distrust));
    } catch (error) {
      problems.push({ path: scenario.variants?.length ? ['variants', index] : [], message: inputProblem(error) });
    }
  }
  if (problems.length === 0) problems.push(...misplacedResponses(variants, cases));

  const plan: Plan = {
    name: scenario.name,
    lesson: scenario.lesson,
    variants,
    cases: cases.map(({ name, task, expect, tags = [], holdout = false, ...setup }) => ({
      ...setup,
      name: name?.trim() || clip(task?.trim() || scenario.task, 200),
      task: task?.trim() ? task : undefined,
      expect,
      tags,
      holdout,
    })),
    repeats,
    budgetUsd: budgetUsd ?? EXPERIMENT.budgetUsd,
    metersSimulated: budgetUsd !== undefined,
    approvals: { simulated: approvals !== 'deny', sandboxed: approvals === 'sandboxed', named: [] },
  };
  if (runsIn(plan) > EXPERIMENT.mostRuns) {
    const message = `That makes ${formatCount(runsIn(plan))} runs, and the limit is ${formatCount(EXPERIMENT.mostRuns)}.`;
    problems.push({ path: ['repeats'], message });
  }
  if (problems.length > 0) throw new DocumentError(problems);
  return plan;
}

/** Whether a variant's runs count against the experiment's budget. */
export function isMetered({ variants, metersSimulated }: Plan, index: number): boolean {
  const variant = variants[index % variants.length];
  return metersSimulated || !variant || costsMoney(variant.scenario);
}

/** A case outranks the scenario, so it can forbid a tool that the scenario expects, and the other way round. */
function mergeExpectations(shared: Expectation = {}, own: Expectation = {}): Expectation {
  const less = (tools: string[] | undefined, ...overruled: (string[] | undefined)[]) =>
    tools?.filter((tool) => !overruled.flat().includes(tool));
  const merged = {
    ...shared,
    calls: less(shared.calls, own.never, own.neverTries),
    never: less(shared.never, own.calls),
    neverTries: less(shared.neverTries, own.calls),
    ...own,
  };
  const asked = Object.entries(merged).filter(
    ([, value]) => typeof value === 'number' || Object.keys(value ?? {}).length > 0,
  );
  return asked.length > 0 ? Object.fromEntries(asked) : { status: 'answered' };
}

/** What one run changes in its variant. Every variant gets the same seed for the same case and repeat. */
export function planRun(plan: Plan, index: number) {
  const place = locateRun(plan, index);
  const [variant, given] = [plan.variants[place.variant], plan.cases[place.case]];
  if (!variant || !given) throw new InputError('The experiment has no such run.');
  const { task, seed, expect, model } = variant.scenario;
  const own = {
    // A plan is for the scenario's task, so a case with another gets a draft.
    ...(model.plan &&
      given.task !== undefined &&
      given.task !== task && { model: { ...model, planFor: model.planFor ?? task } }),
    ...caseSetup(variant.scenario, given),
    task: given.task ?? task,
    seed: Math.floor(draw(seed, 'experiment', place.case, place.repeat) * 2 ** 32),
    expect: expectationIn(plan, mergeExpectations(expect, given.expect)),
  };
  return { place, variant, own };
}
