import { distance } from 'fastest-levenshtein';
import { errorMessage } from '../../core/errors';
import type { Call } from '../../core/events';
import { clip, formatList } from '../../core/format';
import { type JsonObject, stringifyJson } from '../../core/json';
import { createValidator } from '../../core/json-schema/schema-validator';
import { nearest } from '../../core/nearest';
import type { ToolSpec } from '../../core/tool';

const MOST_PROBLEMS = 5;
const MOST_NAMES = 20;

interface CallProblem {
  problem: string;
  remedy: string;
}

function otherTools(called: string, names: string[]): string {
  const meant = nearest(called, names);
  if (meant === undefined) return 'There are no tools; answer in words.';
  // Suggest a tool only if its name is close, since the model will call whatever is suggested.
  const isLike = called.includes(meant) || distance(called.toLowerCase(), meant.toLowerCase()) <= called.length / 3;
  const listed = `${formatList(names.slice(0, MOST_NAMES))}${names.length > MOST_NAMES ? ', among others' : ''}`;
  return `${isLike ? `Did you mean "${meant}"? ` : ''}The tools are ${listed}.`;
}

/** By schema, so that each sub-agent need not compile its tools again. */
const validators = new WeakMap<JsonObject, ReturnType<typeof createValidator>>();

/** Makes a check that says what is wrong with a call and how to mend it, or nothing for a good one. */
export function createCallCheck(tools: ReadonlyMap<string, ToolSpec>): (call: Call) => CallProblem | undefined {
  function schemaProblems(tool: ToolSpec, given: JsonObject): string[] {
    try {
      const validate = validators.get(tool.parameters) ?? createValidator(tool.parameters);
      validators.set(tool.parameters, validate);
      return validate(given);
    } catch (error) {
      return [`they could not be checked: ${errorMessage(error)}`];
    }
  }

  return ({ tool: name, arguments: given }) => {
    const tool = tools.get(name);
    if (!tool) {
      const called = clip(name, 128);
      return { problem: `there is no tool named "${called}".`, remedy: otherTools(called, [...tools.keys()]) };
    }
    const problems = given && schemaProblems(tool, given);
    if (problems?.length === 0) return undefined;
    const problem = problems
      ? `the arguments do not fit the schema of ${name}: ${clip(problems.slice(0, MOST_PROBLEMS).join(' '), 600)}`
      : `the arguments for ${name} are not a valid JSON object.`;
    return {
      problem,
      remedy: `Call it again with a JSON object that fits ${clip(stringifyJson(tool.parameters), 600)}`,
    };
  };
}
