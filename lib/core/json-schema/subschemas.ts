import { isJsonObject, type Json, type JsonObject } from '../json';
import type { Path } from '../paths';

/** `components.schemas` is where OpenAPI keeps its definitions. */
export const DEFINITIONS = ['$defs', 'definitions', 'schemas'];
export const SCHEMA_MAPS = ['properties', 'patternProperties', 'dependentSchemas', ...DEFINITIONS];
export const SCHEMA_LISTS = ['anyOf', 'oneOf', 'allOf', 'prefixItems'];
export const SCHEMAS = [
  ...['items', 'additionalItems', 'unevaluatedItems', 'contains'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
  ...['not', 'if', 'then', 'else', 'components'],
];

/** The schemas under these keywords describe the same value as the one that holds them. */
export const IN_PLACE = ['anyOf', 'oneOf', 'allOf', 'not', 'if', 'then', 'else', 'dependentSchemas'];

/** What stands where a schema belongs, one level down, with the steps that lead to it. */
export function childrenOf(schema: JsonObject): [Path, Json][] {
  return Object.entries(schema).flatMap(([keyword, value]): [Path, Json][] => {
    if (Array.isArray(value) && (SCHEMA_LISTS.includes(keyword) || keyword === 'items')) {
      return value.map((child, index) => [[keyword, index], child]);
    }
    if (isJsonObject(value) && SCHEMA_MAPS.includes(keyword)) {
      return Object.entries(value).map(([name, child]) => [[keyword, name], child]);
    }
    return SCHEMAS.includes(keyword) ? [[[keyword], value]] : [];
  });
}

/** A schema and all within it. Each is given before its children are read, so the caller may change it. */
export function* walkSchema(schema: Json, path: Path = []): Generator<[Path, JsonObject]> {
  if (!isJsonObject(schema)) return;
  yield [path, schema];
  for (const [steps, child] of childrenOf(schema)) yield* walkSchema(child, [...path, ...steps]);
}
