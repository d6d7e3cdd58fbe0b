import { InputError } from '../core/errors';
import type { SupportRole } from '../core/events';
import { SUPPORT_ROLES } from '../engine/support';
import type { Case } from './experiment-schema';
import { usesRealModel } from './real-parts';
import type { Scenario } from './schema';

/** The scenario with its support model in the agent's place, to find that model's host, price and tokenizer. */
export function withSupportAsModel(scenario: Scenario): Scenario | undefined {
  const { model, supportModel } = scenario;
  if (!supportModel) return usesRealModel(scenario) ? scenario : undefined;
  return { ...scenario, model: { behaviour: model.behaviour, pricedAs: model.pricedAs, ...supportModel } };
}

/** The first part that the support model has to play, in the scenario or in any of these cases. */
export function findSupportRole(scenario: Scenario, cases: readonly Case[] = []): SupportRole | undefined {
  const parts = [scenario, ...cases];
  if (parts.some(({ user }) => user?.goal)) return 'user';
  if (parts.some(({ expect }) => expect?.rubric?.length)) return 'judge';
  const responses = [
    ...scenario.tools.flatMap((tool) => tool.responses),
    ...parts.flatMap((each) => Object.values(each.responses ?? {}).flat()),
  ];
  const outcomes = responses.flatMap((response) => [response, ...(response.sequence ?? [])]);
  return outcomes.some((outcome) => 'improvise' in outcome) ? 'tool' : undefined;
}

export const noSupportModel = (role: SupportRole) =>
  new InputError(
    `The mock cannot ${SUPPORT_ROLES[role]}. Use a real model, or set supportModel, such as { provider: openai, id: gpt-4o }.`,
  );
