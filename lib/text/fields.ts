import { dereference, type Schema } from '@cfworker/json-schema';
import { isJsonObject, type Json, type JsonObject } from '../core/json';
import { clearSchema } from '../core/json-schema/clear-schema';
import { termsOf } from './terms';
import { WORDS } from './vocabulary';
import { wordsOf } from './words';

/** What an argument is for, judged from its name. */
export type Role = keyof typeof WORDS.roles | 'other';
export type Way = keyof typeof WORDS.directions;

const ROLES = Object.entries(WORDS.roles) as [Role, RegExp][];

/** One argument, or a part of one, with its references and alternatives resolved. */
export interface Field {
  name: string;
  type: string;
  role: Role;
  /** The terms of its name, and those of its description. */
  terms: Set<string>;
  hints: Set<string>;
  way?: Way;
  required: boolean;
  schema: JsonObject;
  /** An object's properties; or an array's items, of which the last repeats. */
  parts: Field[];
}

/** A schema may refer to itself, so only so much of it is unfolded. */
const MOST_FIELDS = 400;
const OPTIONAL_DEPTH = 4;
const DEEPEST = 24;

const objectOf = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});
const listIn = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

function merge(base: JsonObject, extra: JsonObject): JsonObject {
  const properties = { ...objectOf(base.properties), ...objectOf(extra.properties) };
  return { ...extra, ...base, properties, required: [...listIn(base.required), ...listIn(extra.required)] };
}

function typeOf(schema: JsonObject): string {
  const types = [schema.type ?? []].flat();
  const type = types.find((candidate) => candidate !== 'null') ?? types[0];
  if (typeof type === 'string') return type;
  if (Object.keys(objectOf(schema.properties)).length > 0) return 'object';
  if (schema.items || schema.prefixItems) return 'array';
  return schema.minimum === undefined && schema.maximum === undefined ? 'string' : 'number';
}

function roleOf(name: string, { format, description }: JsonObject): Role {
  if (format === 'email' || format === 'date') return format;
  if (format === 'uri') return 'url';
  if (format === 'date-time') return 'date';
  const words = wordsOf(name).join(' ');
  const isId = /^(?:\S+ ){0,3}(?:id|identifier)\b/i.test(String(description));
  return ROLES.find(([, shape]) => shape.test(words))?.[0] ?? (isId ? 'id' : 'other');
}

function wayOf(name: string): Way | undefined {
  const [word = ''] = wordsOf(name);
  if (WORDS.directions.from.has(word)) return 'from';
  return WORDS.directions.to.has(word) ? 'to' : undefined;
}

export function fieldsOf(parameters: JsonObject): Field {
  // The library marks the schema that it resolves, so it gets a copy.
  const root = structuredClone(clearSchema(parameters).schema);
  const targets = dereference(root as Schema) as Record<string, Json>;
  let room = MOST_FIELDS;

  function flatten(value: Json | undefined, depth: number): JsonObject {
    const schema = objectOf(value);
    const options = listIn(schema.anyOf ?? schema.oneOf);
    // Deep down, null is the way out of a schema that holds itself.
    const wantsNull = depth > OPTIONAL_DEPTH;
    const option = options.find((each) => (objectOf(each).type === 'null') === wantsNull) ?? options[0];
    const target = schema.$ref === undefined ? undefined : targets[String(schema.__absolute_ref__)];
    const others = [target, option, ...listIn(schema.allOf)].filter(isJsonObject);
    return others.reduce((whole, other) => (room-- > 0 ? merge(whole, flatten(other, depth)) : whole), schema);
  }

  function unfold(name: string, value: Json | undefined, required: boolean, depth: number): Field {
    room -= 1;
    const schema = flatten(value, depth);
    const type = depth === 0 ? 'object' : typeOf(schema);
    const parts = depth < DEEPEST && (room > 0 || depth < 2) ? partsOf(name, schema, type, depth + 1) : [];
    const hints = termsOf(String(schema.description ?? '').slice(0, 200));
    const role = roleOf(name, schema);
    return { name, type, role, terms: termsOf(name), hints, way: wayOf(name), required, schema, parts };
  }

  function partsOf(name: string, schema: JsonObject, type: string, depth: number): Field[] {
    if (type === 'array') {
      if (depth > OPTIONAL_DEPTH && !schema.minItems) return [];
      const tuple = listIn(schema.prefixItems ?? schema.items);
      return (tuple.length > 0 ? tuple : [schema.items]).map((item) => unfold(name, item, true, depth));
    }
    if (type !== 'object') return [];
    const properties = new Map(Object.entries(objectOf(schema.properties)));
    const required = new Set(listIn(schema.required).map(String));
    return [...new Set([...properties.keys(), ...required])]
      .filter((key) => required.has(key) || (depth <= OPTIONAL_DEPTH && properties.get(key) !== false))
      .map((key) => unfold(key, properties.get(key) ?? schema.additionalProperties, required.has(key), depth));
  }

  return unfold('', root, true, 0);
}

export const choicesOf = ({ schema }: Field): Json[] | undefined =>
  schema.const !== undefined ? [schema.const] : Array.isArray(schema.enum) ? schema.enum : undefined;

export const isNumeric = ({ type }: Field): boolean => type === 'number' || type === 'integer';

/** The argument names the thing that a call is about. */
export const isTarget = ({ role, schema }: Field): boolean => (role === 'id' || role === 'path') && !schema.enum;
