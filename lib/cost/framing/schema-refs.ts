import { isJsonObject, type Json, type JsonObject } from '../../core/json';

/** References can multiply without end, and no API takes a schema that grows this far. */
const MOST_INLINED_VALUES = 100_000;
const MOST_NESTED_REFS = 16;

/** Writes each `$ref` out in place, as a provider does. A recursive one is followed `rounds` times. */
export function inlineRefs(root: JsonObject, rounds: number): JsonObject {
  const { $defs, definitions, $schema: _, ...schema } = root;
  const defined = $defs ?? definitions;
  if (!isJsonObject(defined)) return schema;
  const byName = new Map(Object.entries(defined));
  let inlined = 0;

  function inline(value: Json, path: string[]): Json {
    if (path.length > 0) inlined += typeof value === 'string' ? 1 + value.length / 8 : 1;
    if (Array.isArray(value)) return value.map((item) => inline(item, path));
    return isJsonObject(value) ? inlineObject(value, path) : value;
  }

  function inlineObject({ $ref, ...rest }: JsonObject, path: string[]): JsonObject {
    const own = Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, inline(value, path)]));
    if (typeof $ref !== 'string') return own;
    const name = $ref.slice($ref.lastIndexOf('/') + 1);
    const definition = byName.get(name);
    const hasRoom = inlined < MOST_INLINED_VALUES && path.length < MOST_NESTED_REFS;
    const follow = hasRoom && path.filter((above) => above === name).length < rounds;
    return follow && isJsonObject(definition) ? { ...inlineObject(definition, [...path, name]), ...own } : own;
  }

  return inlineObject(schema, []);
}
