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
  const pending: [Json, string][] = [[root, '']];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, key] = next;
    if (Array.isArray(value)) for (const item of value.toReversed()) pending.push([item, key]);
    else if (isJsonObject(value))
      for (const [name, item] of Object.entries(value).reverse()) pending.push([item, name]);
    else visit(value, key);
  }
}

export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(child, levels - 1));
}

/** A value as a model reads it: a string as it is, anything else as JSON. */
export function asText(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
