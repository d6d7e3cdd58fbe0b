import { clip } from '../core/format';
import { isJsonObject, type JsonObject } from '../core/json';
import { clearSchema } from '../core/json-schema/clear-schema';
import type { Path } from '../core/paths';
import { wordsOf } from '../text/words';
import { type Note, type Remark, replacing } from './finding';
import { destroys, type Linted, type Subject } from './subject';

interface Argument {
  name: string;
  schema: JsonObject;
  path: Path;
}

/** Nested ones too. One that refers to another schema is described and bounded there. */
function argumentsIn({ properties, items }: JsonObject, path: Path): Argument[] {
  const own = Object.entries(isJsonObject(properties) ? properties : {}).flatMap(([name, schema]) => {
    if (!isJsonObject(schema) || schema.$ref !== undefined) return [];
    const place = [...path, 'properties', name];
    return [{ name, schema, path: place }, ...argumentsIn(schema, place)];
  });
  return isJsonObject(items) ? [...own, ...argumentsIn(items, [...path, 'items'])] : own;
}

const argumentsOf = ({ parameters, path }: Subject) => argumentsIn(parameters, [...path, 'parameters']);
const isListed = (schema: JsonObject) => schema.enum !== undefined || schema.const !== undefined;
const isId = (name: string) => /^(?:id|key|number|code)$/.test(wordsOf(name).at(-1) ?? '');

/** A key of the collection that the tool looks this argument up in. */
function exampleOf({ responses }: Subject, name: string, { world }: Linted): string | undefined {
  const entries = responses.map(({ read, update, remove, edit }) => read ?? update ?? remove ?? edit);
  const collection = entries.find((entry) => entry?.endsWith(`/{{${name}}}`))?.split('/', 1)[0] ?? '';
  return Object.hasOwn(world, collection) ? Object.keys(world[collection] ?? {})[0] : undefined;
}

export function undescribed(tool: Subject, _all: readonly Subject[], scenario: Linted): Remark[] {
  return argumentsOf(tool).flatMap(({ name, schema, path }) => {
    const description = schema.description ?? '';
    if (isListed(schema) || String(description).trim() !== '') return [];
    const example = exampleOf(tool, name, scenario);
    const words = example === undefined ? '' : tool.say.lookedUp(wordsOf(name).join(' ') || name, example);
    return {
      level: 'style',
      summary: `The argument ${clip(name, 40)} is not described`,
      why: 'Told nothing of its form or where it comes from, a model guesses a value.',
      fix: replacing([...path, 'description'], '', words),
    };
  });
}

export function uncheckedParts(schema: JsonObject, above: Path): Note[] {
  return clearSchema(schema).unchecked.map(({ path, why }) => {
    const name = path[path.lastIndexOf('properties', -2) + 1];
    const part = path.slice(0, -1).includes('properties') ? `the argument ${clip(String(name), 40)}` : 'the schema';
    const summary = `Part of ${part} cannot be checked`;
    return { level: 'style', path: [...above, ...path], summary, why: `${why} Calls are checked against the rest.` };
  });
}

export function unbounded(tool: Subject): Remark[] {
  return argumentsOf(tool).flatMap(({ name, schema, path }) => {
    const types = [schema.type].flat();
    const isNumber = (types.includes('number') || types.includes('integer')) && !isId(name);
    const keyword = types.includes('array') ? 'maxItems' : isNumber ? 'maximum' : undefined;
    if (!keyword || isListed(schema) || (schema[keyword] ?? schema.exclusiveMaximum) !== undefined) return [];
    return {
      level: destroys(tool) ? 'warning' : 'style',
      summary: `The argument ${clip(name, 40)} has no upper limit`,
      why: 'One slip can make it a thousand times too large. With a limit in the schema, that call is refused before it runs.',
      fix: replacing([...path, keyword], '', '', 'number'),
    };
  });
}
