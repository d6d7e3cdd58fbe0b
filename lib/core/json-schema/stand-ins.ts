import { forEachLeaf, type Json, type JsonObject, stringifyJson } from '../json';

export function bigIntegersIn(value: Json): bigint[] {
  const found: bigint[] = [];
  forEachLeaf(value, (leaf) => typeof leaf === 'bigint' && found.push(leaf));
  return found;
}

/**
 * The validator knows only plain numbers, and rounding would make close ids equal. So each `bigint` gets a plain number
 * of its own, close to it and in the same order as the rest.
 */
export function standInsFor(integers: bigint[]) {
  const standIns = new Map<Json, number>();
  let least = -Number.MAX_VALUE;
  for (const integer of [...new Set(integers)].sort((one, other) => Number(one - other))) {
    const standIn = Math.max(Number(integer), least);
    standIns.set(integer, standIn);
    least = standIn + Math.abs(standIn) * Number.EPSILON;
  }
  const digits = new Map([...standIns].map(([integer, standIn]) => [String(standIn), String(integer)]));
  return {
    /** A copy that holds the stand-ins. */
    put: (value: JsonObject): JsonObject =>
      // biome-ignore lint/plugin: the stand-ins must stay plain numbers
      JSON.parse(stringifyJson(value, (_key, each) => standIns.get(each) ?? each)),
    /** A message with the true digits. */
    restore: (message: string) => message.replace(/-?\d+(?:\.\d+e\+\d+|e\+\d+)?/g, (text) => digits.get(text) ?? text),
  };
}
