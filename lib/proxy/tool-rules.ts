// Elsewhere a wrong rule is an error at the start. Here the tools come with each request, so some are found only later.
import { distance } from 'fastest-levenshtein';
import { InputError } from '../core/errors';
import type { Call } from '../core/events';
import { valueAt } from '../core/paths';
import type { Run } from '../engine/run';
import { openCalls } from '../engine/state';
import { valuesOf } from '../guards/arguments/values';
import type { ActiveGuard } from '../guards/monitor';
import { enforces } from '../guards/policy';
import { unknownArgument } from '../guards/setting-checks';
import { toolOfDeclared } from '../run/transcript';

const MOST_TYPOS = 2;

/** What `allow-list`, `prerequisite` and `tool-quota` say of one tool. */
interface ToolRule {
  tool: string;
  argument?: string;
  after?: string;
}

function rulesOf({ options }: ActiveGuard): ToolRule[] {
  const quotas = Object.keys(valueAt(options, ['perTool']) ?? {}).map((tool) => ({ tool }));
  return (valueAt(options, ['rules']) as ToolRule[] | undefined) ?? quotas;
}

/** Throws for a rule that is wrong whatever the agent's tools are, such as one with a broken glob. */
export function checkRules(active: ActiveGuard): void {
  const names = rulesOf(active).flatMap(({ tool, after = tool }) => [tool, after]);
  const tools = names.map((name) => toolOfDeclared({ name, description: '', parameters: {} }));
  const [problem] = (names.length > 0 && active.guard.check?.(active.options, tools)) || [];
  if (problem) throw new InputError(`guards.${active.guard.id}.${problem.path.join('.')}: ${problem.message}.`);
}

/** Finds a call that would get past a rule meant for it. A rule for a `listed` tool may be for another agent. */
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

  for (const active of setup.guards.filter(({ options }) => enforces(options.action))) {
    for (const rule of rulesOf(active)) {
      for (const call of openCalls(state)) {
        const why = whyUnchecked(rule, call);
        if (why) return { guard: active.guard.id, message: `The call of ${call.tool} cannot be checked: ${why}` };
      }
    }
  }
  return undefined;
}
