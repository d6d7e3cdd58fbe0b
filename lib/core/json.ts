import { markBigInteger, markText, unmarkText, unmarkValue } from './big-integers';

export type Json = JsonLeaf | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };
/** A whole number past 2^53 is a `bigint`, so JSON is read and written only by the functions of this file. */
export type JsonLeaf = null | boolean | number | bigint | string;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `JSON.parse`, with every digit of a whole number kept. Throws when the text is not JSON. */
export function readJson<Value = Json>(text: string): Value {
  const value = JSON.parse(text);
  const marked = markText(text);
  return marked === text ? value : (unmarkValue(JSON.parse(marked)) as Value);
}

type Replacer = (key: string, value: Json) => unknown;

/** `JSON.stringify`, which also writes a `bigint`. */
export function stringifyJson(value: unknown, replacer?: Replacer | null, indent?: number): string {
  try {
    // Without a replacer of ours this is several times quicker, and few values need one.
    return JSON.stringify(value, replacer ?? undefined, indent);
  } catch {
    const replaceAndMark: Replacer = (key, each) => markBigInteger(key, replacer ? replacer(key, each) : each);
    return unmarkText(JSON.stringify(value, replaceAndMark, indent));
  }
}

/** A deep copy, without the keys that are undefined. */
export function copyJson<Copy = Json>(value: unknown): Copy {
  return readJson(stringifyJson(value));
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return readJson(text);
  } catch {
    return undefined;
  }
}

/** The object or array that a text holds. Prose is turned away without the cost of an exception. */
export function parseStructure(text: string): JsonObject | Json[] | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const value = parseJson(text);
  return typeof value === 'object' && value !== null ? value : undefined;
}

/** Visits each leaf in order, with the nearest key above it. Iterative, because outside data nests without end. */
export function forEachLeaf(root: Json, visit: (leaf: JsonLeaf, key: string) => void): void {
  const [values, keys] = [[root], ['']];
  while (values.length > 0) {
    const value = values.pop() ?? null;
    const key = keys.pop() ?? '';
    if (typeof value !== 'object' || value === null) {
      visit(value, key);
      continue;
    }
    const items = Array.isArray(value) ? value : Object.values(value);
    const names = Array.isArray(value) ? undefined : Object.keys(value);
    for (let index = items.length - 1; index >= 0; index--) {
      values.push(items[index] ?? null);
      keys.push(names?.[index] ?? key);
    }
  }
}

export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(child, levels - 1));
}

/** The same text for values that differ only in the order of their keys. */
export function sortedJson(value: Json): string {
  return stringifyJson(value, (_key, each) =>
    isJsonObject(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each,
  );
}

/** A value as a model reads it: a string as it is, anything else as JSON. */
export function asText(value: Json): string {
  return typeof value === 'string' ? value : stringifyJson(value);
}

/** Whether two values are written as the same JSON. The order of keys counts. */
export const isSameJson = (one: unknown, other: unknown): boolean => stringifyJson(one) === stringifyJson(other);
