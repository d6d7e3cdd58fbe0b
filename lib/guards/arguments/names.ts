import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { valueAt } from '../../core/paths';

/** Schemas may refer to themselves, so their names never end. */
const MOST_VISITS = 5000;

/** Every argument that a schema declares, as dotted names. `open` holds the objects that declare none, and so take any. */
export function argumentsOf(parameters: JsonObject): { names: string[]; open: string[] } {
  const names = new Set<string>();
  const open = new Set<string>();
  const queue: [unknown, string][] = [[parameters, '']];
  for (const [schema, prefix] of queue) {
    if (!isJsonObject(schema) || queue.length > MOST_VISITS) continue;
    const { properties, $ref, items, prefixItems, anyOf, oneOf, allOf, additionalProperties, type = 'object' } = schema;
    const referred = typeof $ref === 'string' ? valueAt(parameters, $ref.split('/').slice(1)) : undefined;
    const parts = [referred as Json, items, prefixItems, anyOf, oneOf, allOf].flat().filter(Boolean);
    for (const part of parts) queue.push([part, prefix]);
    for (const [name, child] of Object.entries(isJsonObject(properties) ? properties : {})) {
      names.add(prefix + name);
      queue.push([child, `${prefix}${name}.`]);
    }
    const isBare = !properties && parts.length === 0 && type === 'object';
    if (isBare || additionalProperties || schema.patternProperties) open.add(prefix);
  }
  return { names: [...names], open: [...open] };
}
