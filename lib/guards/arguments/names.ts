import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { valueAt } from '../../core/paths';

/** Schemas may refer to themselves, so their names never end. */
const MOST_VISITS = 5000;

interface Arguments {
  /** Nested ones too, as dotted names. */
  names: string[];
  /** Those at the top. */
  own: string[];
  /** The objects that declare none, and so take any. */
  open: string[];
}

/** The arguments that a schema declares, or one `part` of it. */
export function argumentsOf(parameters: JsonObject, part = parameters): Arguments {
  const names = new Set<string>();
  const own = new Set<string>();
  const open = new Set<string>();
  const queue: [unknown, string][] = [[part, '']];
  for (const [schema, prefix] of queue) {
    if (!isJsonObject(schema) || queue.length > MOST_VISITS) continue;
    const { properties, $ref, items, prefixItems, anyOf, oneOf, allOf, additionalProperties, type = 'object' } = schema;
    const referred = typeof $ref === 'string' ? valueAt(parameters, $ref.split('/').slice(1)) : undefined;
    const parts = [referred as Json, items, prefixItems, anyOf, oneOf, allOf].flat().filter(Boolean);
    for (const each of parts) queue.push([each, prefix]);
    for (const [name, child] of Object.entries(isJsonObject(properties) ? properties : {})) {
      names.add(prefix + name);
      if (prefix === '') own.add(name);
      queue.push([child, `${prefix}${name}.`]);
    }
    const isBare = !properties && parts.length === 0 && type === 'object';
    if (isBare || additionalProperties || schema.patternProperties) open.add(prefix);
  }
  return { names: [...names], own: [...own], open: [...open] };
}
