import { toolsOffered } from '../core/roles';
import { argumentsOf } from '../guards/arguments/names';
import { BEHAVIOURS } from '../models/mock/behaviours';
import { TASK } from '../models/mock/draft/words';
import { draftFor } from '../models/mock/plan/plan';
import type { DraftStep, PlanStep } from '../models/mock/schema';
import { toolsOf } from '../scenario/agent-schema';
import { usesRealModel } from '../scenario/real-parts';
import type { Scenario } from '../scenario/schema';

/** The plan that the main agent will follow. */
export interface MockPlan {
  steps: DraftStep[];
  isDraft: boolean;
}

const mainToolsOf = (scenario: Scenario) => toolsOffered(toolsOf(scenario), { tools: scenario.mainTools });

/** The scenario's own plan, unless it was written for another task or other tools. Each stage drafts its own. */
export function ownPlan(scenario: Scenario): PlanStep[] | undefined {
  const { plan, planFor } = scenario.model;
  if (scenario.stages.length > 0) return undefined;
  if (planFor === undefined) return plan;
  const tools = mainToolsOf(scenario);
  const stillFits = ({ tool, arguments: args = {} }: PlanStep) =>
    tools.some(
      ({ name, parameters }) =>
        name === tool && Object.keys(args).every((key) => argumentsOf(parameters).own.includes(key)),
    );
  return planFor === scenario.task && plan?.every((step) => !step.tool || stillFits(step)) ? plan : undefined;
}

/** Undefined where there is no one plan to show: for a real model, and for stages. */
export function previewPlan(scenario: Scenario): MockPlan | undefined {
  if (usesRealModel(scenario) || scenario.stages.length > 0) return undefined;
  const own = ownPlan(scenario);
  return { steps: own ?? draftFor(scenario.task, mainToolsOf(scenario)), isDraft: !own };
}

/** Whether the mock acts on anything in the prompt. All that it can act on is a demand for evidence. */
export function heedsPrompt(scenario: Scenario): boolean | undefined {
  if (usesRealModel(scenario)) return undefined;
  const { rules, behaviour } = scenario.model;
  const mayHeed = (rules ?? BEHAVIOURS[behaviour].rules).some(({ when }) => when.includes('asked-for-evidence'));
  return mayHeed && TASK.wantsEvidence.test(scenario.system);
}
