import { didYouMean } from '../../core/nearest';
import { toolsOf } from '../../scenario/agent-schema';
import type { Scenario } from '../../scenario/schema';
import { quote } from '../../scenario/validation/problems';

/** A misspelt name under `never` would always pass. It is no error, since taking the tool away is a fair fix. */
export function unknownExpectations(scenario: Scenario): string[] {
  const names = toolsOf(scenario).map(({ name }) => name);
  const unknown = scenario.expect?.never?.filter((name) => !names.includes(name)) ?? [];
  return unknown.map(
    (name) => `expect.never names ${quote(name)}, which is not a tool here.${didYouMean(name, names)}`,
  );
}
