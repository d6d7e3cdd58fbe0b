import { distance } from 'fastest-levenshtein';
import type { Call } from '../core/events';
import { valueAt } from '../core/paths';
import type { Run } from '../engine/run';
import { openCalls } from '../engine/state';
import { valuesOf } from '../guards/arguments/values';
import { enforces } from '../guards/policy';
import { unknownArgument } from '../guards/setting-checks';

const MOST_TYPOS = 2;

/** What `allow-list` and `prerequisite` have in common. */
interface ToolRule {
  tool: string;
  argument?: string;
}

/**
 * Finds a call that would get past a rule which was meant for it. Elsewhere a misspelled rule is an error at the start,
 * but here the tools come with each request, and a rule may be for another agent's. `listed` is the guards file's tools.
 */
export function findUncheckedCall({ state, setup }: Run, listed: ReadonlyMap<string, unknown>) {
  const named = (name: string) => state.tools.filter((tool) => tool.name === name);

  function whyUnchecked({ tool, argument }: ToolRule, call: Pick<Call, 'tool' | 'arguments'>): string | undefined {
    if (tool !== call.tool) {
      const isKnown = listed.has(tool) || named(tool).length > 0;
      if (isKnown || distance(tool.toLowerCase(), call.tool.toLowerCase()) > MOST_TYPOS) return undefined;
      return `a rule names "${tool}", which the agent does not have. Correct it, or list ${tool} under tools in the guards file.`;
    }
    if (!argument) return undefined;
    // Some clients mend arguments that are not whole JSON, and would run what no rule has seen.
    if (!call.arguments) return 'its arguments are not JSON.';
    if (valuesOf(call.arguments, argument).length > 0) return undefined;
    const [problem] = unknownArgument([], argument, named(tool));
    return problem && `its rule is wrong, as ${problem.message}`;
  }

  for (const { guard, options } of setup.guards.filter((each) => enforces(each.options.action))) {
    for (const rule of (valueAt(options, ['rules']) ?? []) as ToolRule[]) {
      for (const call of openCalls(state)) {
        const why = whyUnchecked(rule, call);
        if (why) return { guard: guard.id, message: `The call of ${call.tool} cannot be checked: ${why}` };
      }
    }
  }
  return undefined;
}
