import type * as z from 'zod';
import { formatList } from '../../lib/core/format';

export type Schema = z.core.JSONSchema.JSONSchema;

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && value !== null;
export const code = (value: unknown) => `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;

export function markdownTable(header: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows].map(line).join('\n');
}

function rangeOf({ minimum, maximum }: Schema): string {
  if (minimum === undefined || minimum === Number.MIN_SAFE_INTEGER) return '';
  return maximum === undefined || maximum === Number.MAX_SAFE_INTEGER
    ? ` from ${minimum}`
    : ` ${minimum} to ${maximum}`;
}

export function kindOf(schema: Schema): string {
  if (schema.anyOf) {
    const kinds = schema.anyOf.map(kindOf);
    return kinds[1] === `list of ${kinds[0]}` ? `${kinds[0]}, or a list of them` : kinds.join(', or ');
  }
  if (schema.const !== undefined) return code(schema.const);
  if (schema.enum) return formatList(schema.enum.map(code), 'or');
  switch (schema.type) {
    case 'string':
      return 'text';
    case 'integer':
      return `whole number${rangeOf(schema)}`;
    case 'number':
      return `number${rangeOf(schema)}`;
    case 'boolean':
      return '`true` or `false`';
    case 'array':
      return isSchema(schema.items) ? `list of ${kindOf(schema.items).replace(/^(map|text)\b/, '$1s')}` : 'list';
    case 'null':
      return 'null';
    case 'object':
      return 'map';
    default:
      return 'anything';
  }
}

function defaultOf({ default: value }: Schema): string {
  return value === undefined || /^(""|\{\}|\[\])$/.test(JSON.stringify(value)) ? '' : code(value);
}

export function fieldsOf({ properties = {} }: Schema): [string, Schema][] {
  return Object.entries(properties).flatMap(([key, field]) => (isSchema(field) ? [[key, field]] : []));
}

/** A row for each key of a map. */
export function keyTable(schema: Schema): string {
  const rows = fieldsOf(schema).map(([key, field]) => [
    code(key),
    kindOf(field),
    schema.required?.includes(key) ? 'required' : defaultOf(field),
    field.description ?? '',
  ]);
  return markdownTable(['Key', 'Value', 'Default', 'Meaning'], rows);
}

/** Each map with fixed keys in a schema, from the outside in, with a path such as `tools[].responses[]`. */
export function mapsIn(schema: Schema, path = ''): { path: string; schema: Schema }[] {
  if (schema.anyOf) return schema.anyOf.flatMap((form) => mapsIn(form, path));
  if (isSchema(schema.items)) return mapsIn(schema.items, `${path}[]`);
  if (!schema.properties) return [];
  return [
    { path, schema },
    ...fieldsOf(schema).flatMap(([key, field]) => mapsIn(field, path ? `${path}.${key}` : key)),
  ];
}
