import { Validator } from '@cfworker/json-schema';
import { messageOf } from '../core/errors';
import type { Call } from '../core/events';
import { clip, listOf } from '../core/format';
import { nearest } from '../core/nearest';
import type { ToolSpec } from '../core/tool';

const MOST_PROBLEMS = 5;
const MOST_NAMES = 20;

/** These only say that something further in is wrong. */
const WRAPPERS = new Set(['properties', 'items', 'prefixItems', '$ref', 'allOf', 'false']);

export interface CallProblem {
  problem: string;
  remedy: string;
}

/** Makes a check that says what is wrong with a call and how to mend it, or nothing for a good one. */
export function createCallCheck(tools: ReadonlyMap<string, ToolSpec>): (call: Call) => CallProblem | undefined {
  const validators = new Map<ToolSpec, Validator>();

  function schemaProblems(tool: ToolSpec, given: Call['arguments']): string[] {
    try {
      // The validator writes into the schema that it is given.
      const validator = validators.get(tool) ?? new Validator(structuredClone(tool.parameters), '2020-12', false);
      validators.set(tool, validator);
      return validator
        .validate(given)
        .errors.filter(({ keyword }) => !WRAPPERS.has(keyword))
        .map(({ instanceLocation, error }) => `${decodeURI(instanceLocation.slice(2)) || 'arguments'}: ${error}`);
    } catch (error) {
      return [`they could not be checked: ${messageOf(error)}`];
    }
  }

  return ({ tool: name, arguments: given }) => {
    const tool = tools.get(name);
    if (!tool) {
      const names = [...tools.keys()];
      const remedy = names.length
        ? `Did you mean "${nearest(name, names)}"? The tools are ${listOf(names.slice(0, MOST_NAMES))}${names.length > MOST_NAMES ? ', among others' : ''}.`
        : 'There are no tools; answer in words.';
      return { problem: `there is no tool named "${clip(name, 128)}".`, remedy };
    }
    const problems = given && schemaProblems(tool, given);
    if (problems?.length === 0) return undefined;
    const problem = problems
      ? `the arguments do not fit the schema of ${name}: ${clip(problems.slice(0, MOST_PROBLEMS).join(' '), 600)}`
      : `the arguments for ${name} are not a valid JSON object.`;
    return {
      problem,
      remedy: `Call it again with a JSON object that fits ${clip(JSON.stringify(tool.parameters), 600)}`,
    };
  };
}
