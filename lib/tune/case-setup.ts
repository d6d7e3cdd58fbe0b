import { unknownTool } from '../guards/setting-checks';
import type { Case } from '../scenario/experiment-schema';
import type { Scenario } from '../scenario/schema';
import type { Problem } from '../scenario/validation/problems';
import { toTool } from '../tools/schema';

/** The parts of a scenario that a case's `user`, `world` and `responses` change. */
export function caseSetup(scenario: Scenario, { user, world, responses }: Case): Partial<Scenario> {
  const setup: Partial<Scenario> = {};
  if (user) setup.user = { ...scenario.user, ...user };
  if (world) {
    const merged = Object.entries(world).map(([name, entries]) => [name, { ...scenario.world[name], ...entries }]);
    setup.world = { ...scenario.world, ...Object.fromEntries(merged) };
  }
  if (responses) {
    setup.responses = { ...scenario.responses, ...responses };
  }
  return setup;
}

/** Responses for a tool that no variant has would never be used. */
export function misplacedResponses(variants: readonly { scenario: Scenario }[], cases: readonly Case[]): Problem[] {
  const offered = variants.flatMap(({ scenario }) => scenario.tools.map(toTool));
  return cases.flatMap(({ responses = {} }, index) =>
    Object.keys(responses).flatMap((name) => unknownTool(['cases', index, 'responses', name], name, offered)),
  );
}
