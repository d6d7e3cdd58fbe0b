import { asText, type Json, type JsonObject } from '../../../core/json';
import type { Field } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import type { Clause } from './clauses';

/** A call of the draft. */
export interface Call {
  tool: Profile;
  /** A field with several values makes a call for each, unless it takes a list. */
  values: Map<Field, Json[]>;
  optional?: boolean;
}

/** What a clause can draw on. */
export interface Context {
  tools: Profile[];
  /** One for each step so far, and undefined for a clause that was not understood. */
  steps: (Call | undefined)[];
  /** The statements and calls that may give a missing value, the nearest first. */
  sources: (Clause | Call)[];
  /** The statements next to the clause. */
  beside: Clause[];
  canAsk: boolean;
}

function nthArguments({ parts }: Field, values: Call['values'], n: number): JsonObject {
  const entries = parts.flatMap((field): [string, Json][] => {
    const inner = field.type === 'array' ? field.parts[0] : field;
    const given = inner && values.get(inner);
    if (given) return [[field.name, inner === field ? (given[n] ?? given[0] ?? null) : given]];
    const object = inner?.type === 'object' ? nthArguments(inner, values, n) : {};
    return Object.keys(object).length > 0 ? [[field.name, inner === field ? object : [object]]] : [];
  });
  return Object.fromEntries(entries);
}

/** The arguments of a call, once for each value of a list. None if two have lists, or one is not whole. */
export function argumentsOf({ tool, values }: Call): JsonObject[] {
  const takesList = (field: Field) =>
    tool.input.parts.some(({ type, parts }) => type === 'array' && parts[0] === field);
  const lists = [...values].filter(([field, given]) => given.length > 1 && !takesList(field));
  const all = Array.from({ length: lists[0]?.[1].length ?? 1 }, (_, n) => nthArguments(tool.input, values, n));
  const isWhole = (args: JsonObject) => tool.input.parts.every(({ name, required }) => !required || name in args);
  return lists.length < 2 && all.every(isWhole) ? all : [];
}

/** One entry for each step that these calls make. */
export const stepsOf = (calls: Call[]): Call[] => calls.flatMap((call) => argumentsOf(call).map(() => call));

/** All that these calls are given, as JSON in lower case. */
export const givenIn = (calls: (Call | undefined)[]): string =>
  asText(calls.map((call) => [...(call?.values.values() ?? [])])).toLowerCase();

export function withCalls(context: Context, calls: Call[]): Context {
  return {
    ...context,
    steps: [...context.steps, ...stepsOf(calls)],
    sources: [...calls.toReversed(), ...context.sources],
  };
}
