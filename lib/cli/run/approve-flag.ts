import { InputError } from '../../core/errors';
import { didYouMean } from '../../core/nearest';
import { scenarioGuards } from '../../run/prepare';
import { toolsOf } from '../../scenario/agent-schema';
import type { Scenario } from '../../scenario/schema';

/** `--approve` alone, or with lists of names. */
export type ApproveFlag = true | string[] | undefined;

/** In `--approve FILE`, the parser takes the scenario for the name of a tool. This takes it back. */
export function splitOffScenario(approve: ApproveFlag): { name?: string; approve: ApproveFlag } {
  const [name, ...tools] = Array.isArray(approve) ? approve.toReversed() : [];
  return { name, approve: tools.length > 0 ? tools : true };
}

/** The tools that the flag names. Each must be in one of the scenarios, or come with one of their guards. */
export function toolsNamedBy(approve: ApproveFlag, scenarios: readonly Scenario[]): string[] {
  const ofGuards = scenarios.flatMap(scenarioGuards).flatMap(({ guard }) => guard.tools ?? []);
  const known = [...scenarios.flatMap(toolsOf), ...ofGuards].map(({ name }) => name);
  const names = Array.isArray(approve) ? approve.flatMap((list) => list.split(',')).map((name) => name.trim()) : [];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return names;
  throw new InputError(`--approve: the scenario has no tool "${unknown}".${didYouMean(unknown, known)}`);
}
