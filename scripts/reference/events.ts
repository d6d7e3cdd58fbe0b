import * as z from 'zod';
import { eventSchema, stamp } from '../../lib/core/event-schema';
import { code, fieldsOf, kindOf, mapsIn, markdownTable, type Schema } from './tables';

const INTRO = `# Events

After its first line, a [run log](../links.md#run-logs) has one of these on each line, named by its \`type\`.
A field marked \`?\` may be left out. Every event has:`;

const jsonSchemaOf = (schema: z.ZodType): Schema => z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });

function fieldTable(schema: Schema, except: string[] = []): string[] {
  const rows = fieldsOf(schema)
    .filter(([key]) => !except.includes(key))
    .map(([key, field]) => [
      code(schema.required?.includes(key) ? key : `${key}?`),
      kindOf(field),
      field.description ?? '',
    ]);
  return rows.length > 0 ? [markdownTable(['Field', 'Value', 'Meaning'], rows)] : [];
}

/** Each map inside an event, once, under all the names that it goes by. */
function nestedMaps(events: Schema[]): string[] {
  const namesByTable = new Map<string, Set<string>>();
  for (const { path, schema } of events.flatMap((event) => mapsIn(event).slice(1))) {
    const table = fieldTable(schema).join('');
    const name = code(path.split('.').at(-1));
    namesByTable.set(table, new Set(namesByTable.get(table)).add(name));
  }
  return [...namesByTable].flatMap(([table, names]) => [`### ${[...names].join(', ')}`, table]);
}

export function eventReference(): string {
  const common = ['type', ...Object.keys(stamp.shape)];
  const sections = eventSchema.options.flatMap((event) => [
    `## ${event.shape.type.value}`,
    event.description,
    ...fieldTable(jsonSchemaOf(event), common),
  ]);
  const nested = nestedMaps(eventSchema.options.map(jsonSchemaOf));
  return `${[INTRO, ...fieldTable(jsonSchemaOf(stamp)), ...sections, '## Maps inside events', ...nested].join('\n\n')}\n`;
}
