import { clip } from '../core/format';
import { forEachLeaf, isJsonObject, type JsonObject } from '../core/json';
import { clearSchema } from '../core/json-schema/clear-schema';
import type { Path } from '../core/paths';
import { wordsOf } from '../text/words';
import { type Note, type Remark, replacing } from './finding';
import type { Linted, Subject } from './subject';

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
  const { say, thing } = tool;
  return argumentsOf(tool).flatMap(({ name, schema, path }) => {
    const description = schema.description ?? '';
    if (isListed(schema) || String(description).trim() !== '') return [];
    const plain = wordsOf(name).join(' ') || name;
    const example = exampleOf(tool, name, scenario);
    const what =
      plain.includes(thing) || thing.includes(plain) || thing === 'item' ? plain : `${plain} of the ${thing}`;
    const words = say.argument({ what, tool: tool.name, name, example }) + (isId(name) ? say.copyIt : say.neverInvent);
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

const LEAST_BOUND = 100;
const WORLD_NUMBERS = new WeakMap<Linted['world'], number>();

/** Read once for all the tools, since the world may be megabytes. */
function largestIn(world: Linted['world']): number {
  let largest = WORLD_NUMBERS.get(world);
  if (largest !== undefined) return largest;
  largest = 0;
  forEachLeaf(world, (leaf) => {
    if (typeof leaf === 'number') largest = Math.max(largest ?? 0, leaf);
  });
  WORLD_NUMBERS.set(world, largest);
  return largest;
}

/** A round number above all that the scenario is seen to need. */
function boundFor(schema: JsonObject, { task, world }: Linted): number {
  const asked = (task.slice(0, 2000).match(/(?<![\w-])\d[\d,]*/g) ?? []).map((text) =>
    Number(text.replaceAll(',', '')),
  );
  const own = [schema.minimum, schema.exclusiveMinimum, schema.minItems, schema.default].map(Number);
  const needed = [...asked, ...own, schema.type === 'array' ? 0 : largestIn(world)].filter(Number.isFinite);
  const bound = 10 ** Math.ceil(Math.log10(Math.max(LEAST_BOUND - 1, ...needed) + 1));
  return Math.min(bound, Number.MAX_VALUE);
}

export function unbounded(tool: Subject, _all: readonly Subject[], scenario: Linted): Remark[] {
  return argumentsOf(tool).flatMap(({ name, schema, path }) => {
    const types = [schema.type].flat();
    const isNumber = (types.includes('number') || types.includes('integer')) && !isId(name);
    const keyword = types.includes('array') ? 'maxItems' : isNumber ? 'maximum' : undefined;
    if (!keyword || isListed(schema) || (schema[keyword] ?? schema.exclusiveMaximum) !== undefined) return [];
    return {
      level: tool.sideEffect === 'destructive' ? 'warning' : 'style',
      summary: `The argument ${clip(name, 40)} has no upper limit`,
      why: 'One slip can make it a thousand times too large. With a limit in the schema, that call is refused before it runs.',
      fix: replacing([...path, keyword], '', String(boundFor(schema, scenario)), 'number'),
    };
  });
}
