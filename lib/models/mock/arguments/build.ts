import { exactNumber, isNumeric } from '../../../core/big-integers';
import { asText, type Json, type JsonObject } from '../../../core/json';
import { choicesOf, type Field } from '../../../text/fields';
import { conformNumber, conformText } from './conform';

const MOST_VALUES = 2000;

/** Where the values of one call come from. */
export interface Source {
  /** What is known for this field. An optional field is sent only if something is. */
  known(field: Field): Json | undefined;
  /** Something for a required field of which nothing is known. */
  guess(field: Field): Json | undefined;
  /** Which of the many valid calls is wanted. 0 is the plainest. */
  variant: number;
}

const numberAtEnd = (text: string) => exactNumber(/-?\d+(?:\.\d+)?$/.exec(text.slice(-100))?.[0] ?? '1');

function conform(field: Field, value: Json | undefined, n: number): Json {
  const choices = choicesOf(field);
  if (choices) return (value !== undefined && choices.includes(value) ? value : choices[n % choices.length]) ?? null;
  switch (field.type) {
    case 'null':
      return null;
    case 'boolean':
      return typeof value === 'boolean' ? value : n % 2 === 1;
    case 'number':
    case 'integer':
      return conformNumber(field, isNumeric(value) ? value : numberAtEnd(asText(value ?? '')), n);
    default:
      return conformText(field, asText(value ?? ''), n);
  }
}

/** Arguments that fit the schema, from whatever the source can give. */
export function buildArguments(input: Field, source: Source): JsonObject {
  let room = MOST_VALUES;

  function objectFor({ parts, schema }: Field, needed: boolean, n: number): JsonObject | undefined {
    const least = Number(schema.minProperties ?? 0);
    const entries: [string, Json][] = [];
    for (const [at, part] of parts.entries()) {
      const value = build(part, needed && (part.required || at < least), n);
      if (value !== undefined) entries.push([part.name, value]);
      else if (part.required) return undefined;
    }
    return needed || entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  function arrayFor({ parts, schema }: Field, needed: boolean, n: number): Json[] | undefined {
    const item = parts.at(-1);
    if (!item) return needed ? [] : undefined;
    const items = parts.map((part) => build(part, needed, n));
    if (!items.every((value) => value !== undefined)) return undefined;
    for (let extra = 1; items.length < Number(schema.minItems ?? 0) && room > 0; extra++) {
      const value =
        item.parts.length > 0 ? build(item, true, n + extra) : conform(item, `${item.name} ${extra}`, n + extra);
      room -= 1;
      if (value !== undefined && !(schema.uniqueItems && items.includes(value))) items.push(value);
    }
    return items.slice(0, Number(schema.maxItems ?? items.length));
  }

  function build(field: Field, needed: boolean, n: number): Json | undefined {
    if (room-- <= 0) return needed ? null : undefined;
    if (!choicesOf(field)) {
      if (field.type === 'object') return objectFor(field, needed, n);
      if (field.type === 'array') return arrayFor(field, needed, n);
    }
    const known = source.known(field);
    if (known === undefined && !needed) return undefined;
    return conform(field, known ?? source.guess(field), n);
  }

  return objectFor(input, true, source.variant) ?? {};
}
