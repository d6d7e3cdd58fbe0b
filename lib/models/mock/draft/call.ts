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

/** What the task has said and done before a clause. */
export interface Past {
  /** One for each step so far, and undefined for a clause that was not understood. */
  calls: (Call | undefined)[];
  /** Clauses that give values and ask for nothing. */
  statements: Clause[];
  /** What the stage before came to, which counts only where the task itself says nothing. */
  handedOver: Clause[];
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

/** The arguments of a call, once for each value of a list. Undefined if two have lists, or one is not whole. */
export function argumentsOf({ tool, values }: Call): JsonObject[] | undefined {
  const takesList = (field: Field) =>
    tool.input.parts.some(({ type, parts }) => type === 'array' && parts[0] === field);
  const lists = [...values].filter(([field, given]) => given.length > 1 && !takesList(field));
  if (lists.length > 1) return undefined;
  const all = Array.from({ length: lists[0]?.[1].length ?? 1 }, (_, n) => nthArguments(tool.input, values, n));
  const isWhole = (args: JsonObject) => tool.input.parts.every(({ name, required }) => !required || name in args);
  // A day alone is no moment.
  const lacksTime = [...values].some(
    ([{ schema }, given]) => schema.format === 'date-time' && !/T|\{\{/.test(asText(given)),
  );
  return all.every(isWhole) && !lacksTime ? all : undefined;
}
