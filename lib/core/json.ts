export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };
export type JsonLeaf = null | boolean | number | string;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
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
  return JSON.stringify(value, (_key, each) =>
    isJsonObject(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each,
  );
}

/** A value as a model reads it: a string as it is, anything else as JSON. */
export function asText(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
