import { isJsonObject, type Json, type JsonObject, stringifyJson } from '../../../core/json';
import { objectAt, objectsAt, textAt } from '../json-path';

const COMBINERS = ['allOf', 'anyOf', 'oneOf'];
const REFUSED_AT_ROOT = new Set([...COMBINERS, 'enum', 'const', 'not', '$ref', '$schema']);
const HOLD_SCHEMAS = new Set([...COMBINERS, 'items', 'prefixItems', 'additionalProperties']);
const HOLD_NAMED_SCHEMAS = new Set(['properties', 'patternProperties', '$defs', 'definitions']);

function mapValues(object: JsonObject, change: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** OpenAI and Gemini refuse an array that does not say what it holds. */
function withItems(schema: JsonObject): JsonObject {
  const visit = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(visit);
    return isJsonObject(value) ? withItems(value) : value;
  };
  const mended = mapValues(schema, (value, keyword) => {
    if (HOLD_NAMED_SCHEMAS.has(keyword) && isJsonObject(value)) return mapValues(value, visit);
    return HOLD_SCHEMAS.has(keyword) ? visit(value) : value;
  });
  if ([schema.type].flat().includes('array')) mended.items ??= {};
  return mended;
}

interface Fields {
  properties: [name: string, schema: Json][];
  required: Json[];
}

/** The arguments that a schema allows by any of its branches, and those that it requires by all of them. */
function fieldsOf(schema: JsonObject, root: JsonObject, seen: Set<JsonObject>): Fields {
  if (seen.has(schema)) return { properties: [], required: [] };
  seen.add(schema);
  const [start, ...path] = textAt(schema, '$ref')?.split('/') ?? [];
  const target = start === '#' ? objectAt(root, ...path) : undefined;
  const read = (branches: JsonObject[]) => branches.map((branch) => fieldsOf(branch, root, seen));
  const always = read([...(target ? [target] : []), ...objectsAt(schema, 'allOf')]);
  const either = read([...objectsAt(schema, 'anyOf'), ...objectsAt(schema, 'oneOf')]);
  return {
    properties: [
      ...Object.entries(objectAt(schema, 'properties') ?? {}),
      ...[...always, ...either].flatMap((fields) => fields.properties),
    ],
    required: [
      ...(Array.isArray(schema.required) ? schema.required : []),
      ...always.flatMap((fields) => fields.required),
      ...(either[0]?.required.filter((name) => either.every((fields) => fields.required.includes(name))) ?? []),
    ],
  };
}

/** Every API wants one plain object at the root. Calls are still checked against the schema as it was written. */
export function portableSchema(schema: JsonObject): JsonObject {
  const fields = fieldsOf(schema, schema, new Set());
  const forms = new Map<string, Map<string, Json>>();
  for (const [name, form] of fields.properties)
    forms.set(name, (forms.get(name) ?? new Map<string, Json>()).set(stringifyJson(form), form));
  const properties = [...forms].map(([name, byText]) => {
    const anyOf = [...byText.values()];
    return [name, anyOf.length > 1 ? { anyOf } : anyOf[0]];
  });
  return withItems({
    ...Object.fromEntries(Object.entries(schema).filter(([keyword]) => !REFUSED_AT_ROOT.has(keyword))),
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(fields.required.length > 0 && { required: [...new Set(fields.required)] }),
  });
}
