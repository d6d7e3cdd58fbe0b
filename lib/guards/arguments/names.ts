import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { valueAt } from '../../core/paths';

/** Stops the walk through a schema that refers to itself. */
const MOST_VISITS = 5000;

interface Arguments {
  /** Every argument, with nested ones as dotted names. */
  names: string[];
  /** The top-level arguments. */
  own: string[];
  /** The objects that declare no properties, and so accept any. */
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
