import { distance } from 'fastest-levenshtein';
import { isJsonObject, type JsonObject, stringifyJson } from '../core/json';
import type { Tool } from '../core/tool';
import { argumentsOf } from '../guards/arguments/names';
import { GUARDS } from '../guards/registry';
import { unknownArgument, unknownTool } from '../guards/setting-checks';
import { toolsOf } from '../scenario/agent-schema';
import type { Expectation } from '../scenario/expect-schema';
import type { Scenario } from '../scenario/schema';

/** The tools of any of these versions of a scenario, since taking one away is a fair way to meet a check. */
function toolsOfAll(versions: readonly Scenario[]): Tool[] {
  return [...versions.flatMap(toolsOf), ...GUARDS.flatMap(({ tools = [] }) => tools)];
}

/** Each tool that a check names, after the key of that check. */
export function toolsNamedIn(expect: Expectation = {}): [string, string][] {
  const { calls = [], never = [], neverTries = [], callsWith = [], neverWith = [], maxRuns = {} } = expect;
  const lists = { calls, never, neverTries, callsWith, neverWith, maxRuns: Object.keys(maxRuns) };
  return Object.entries(lists).flatMap(([key, items]) =>
    items.map((item): [string, string] => [key, typeof item === 'string' ? item : item.tool]),
  );
}

/** Dotted names, as deep as the tool declares any. */
function argumentsNamedIn(wanted: JsonObject, declared: string[], prefix = ''): string[] {
  return Object.entries(wanted).flatMap(([key, value]) => {
    const inner = `${prefix}${key}.`;
    const goesDeeper = isJsonObject(value) && declared.some((name) => name.startsWith(inner));
    return goesDeeper ? argumentsNamedIn(value, declared, inner) : prefix + key;
  });
}

function unknownArguments({ callsWith = [], neverWith = [] }: Expectation, offered: Tool[]) {
  return Object.entries({ callsWith, neverWith }).flatMap(([key, calls]) =>
    calls.flatMap((call) => {
      const tools = offered.filter(({ name }) => name === call.tool);
      const declared = tools.flatMap(({ parameters }) => argumentsOf(parameters).names);
      return argumentsNamedIn(call.arguments, declared).flatMap((name) => {
        const problems = tools.flatMap((tool) => unknownArgument([key], name, [tool]));
        return problems.length === tools.length ? problems.slice(0, 1) : [];
      });
    }),
  );
}

const MOST_TYPOS = 2;

/** Whether a tool might make this collection during a run. */
function mayCreate({ tools, responses }: Scenario, name: string): boolean {
  const written = stringifyJson([responses, tools.map((tool) => tool.responses)]);
  const writes = [`${name}/`, '{{'].some((start) => written.includes(`"write":"${start}`));
  return writes || tools.some(({ code }) => code?.split(/\W/).includes(name));
}

/** A check may name a collection that nothing fills yet, so only a near miss of a known one is taken for a mistake. */
function mistypedCollections({ leaves = [], unchanged = [] }: Expectation, versions: readonly Scenario[]) {
  const known = versions.flatMap(({ world }) => Object.keys(world));
  return Object.entries({ leaves: leaves.map(({ entry }) => entry), unchanged }).flatMap(([key, places]) =>
    places.flatMap((place) => {
      const [name = ''] = place.split('/');
      const meant = !known.includes(name) && known.find((each) => distance(each, name) <= MOST_TYPOS);
      if (!meant || versions.some((version) => mayCreate(version, name))) return [];
      return { path: [key], message: `the world has no collection named "${name}". Did you mean "${meant}"?` };
    }),
  );
}

/** The checks that name no tool, argument or collection, and so would come out the same whatever the model did. */
export function findMisnamed(expect: Expectation, versions: readonly Scenario[]) {
  // A learner may take away what the lesson's checks name.
  if (versions.some(({ lesson }) => lesson)) return [];
  const offered = toolsOfAll(versions);
  const ofTools = toolsNamedIn(expect).flatMap(([key, name]) => unknownTool([key], name, offered));
  return [...ofTools, ...unknownArguments(expect, offered), ...mistypedCollections(expect, versions)];
}

export function misnamedChecks(expect: Expectation, versions: readonly Scenario[]): string[] {
  return findMisnamed(expect, versions).map(({ path, message }) => `expect.${path[0]} cannot be checked: ${message}`);
}
