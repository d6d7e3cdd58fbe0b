import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { typesOf } from '../../core/json-schema/keywords';

/** These hold whatever the type, so one written for the old type would leave no value that fits. */
const OF_ANY_TYPE = ['$ref', 'allOf', 'anyOf', 'oneOf', 'not'];
const VALUES = ['const', 'default'];
const VALUE_LISTS = ['enum', 'examples'];

/** An argument's schema with another type. Keywords such as `maxLength` stay, since other types ignore them. */
export function withType(schema: Json | undefined, type: string): JsonObject {
  const fits = (value: Json) => typesOf(value).includes(type);
  const kept = Object.entries(isJsonObject(schema) ? schema : {}).flatMap(([keyword, value]) => {
    if (OF_ANY_TYPE.includes(keyword) || (VALUES.includes(keyword) && !fits(value))) return [];
    if (!VALUE_LISTS.includes(keyword) || !Array.isArray(value)) return [[keyword, value]];
    return value.some(fits) ? [[keyword, value.filter(fits)]] : [];
  });
  return { ...Object.fromEntries(kept), type };
}
