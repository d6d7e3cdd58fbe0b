import { dereference, type Schema } from '@cfworker/json-schema';
import { messageOf } from '../core/errors';
import { listOf } from '../core/format';
import { isJsonObject, type Json, type JsonObject, stringifyJson } from '../core/json';
import { LIMITS } from '../core/limits';
import { compilePattern } from '../guards/arguments/linear-pattern';

type Path = (string | number)[];

interface SchemaProblem {
  path: Path;
  message: string;
}

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

/** Says what is wrong with a keyword's value, if anything. */
type Check = (value: Json) => string | undefined;

const must =
  (be: string, holds: (value: Json) => boolean): Check =>
  (value) =>
    holds(value) ? undefined : `must be ${be}`;

function checkType(value: Json): string | undefined {
  const unknown = [value].flat().find((type) => typeof type !== 'string' || !TYPES.includes(type));
  return unknown === undefined ? undefined : `is ${stringifyJson(unknown)}, but must be ${listOf(TYPES, 'or')}`;
}

function checkPattern(value: Json): string | undefined {
  if (typeof value !== 'string') return 'must be a text';
  try {
    compilePattern(value);
    return undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return `is broken. ${messageOf(error)}`;
    return `cannot be checked safely: leave out backreferences, lookaheads after the start and repeats above 1,000. ${messageOf(error)}`;
  }
}

const isFilledList = (value: Json) => Array.isArray(value) && value.length > 0;
const each = (keywords: string[], check: Check) => keywords.map((keyword): [string, Check] => [keyword, check]);

const SCHEMA_MAPS = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];
const SCHEMA_LISTS = ['anyOf', 'oneOf', 'allOf', 'prefixItems'];
const SCHEMAS = ['items', 'additionalProperties', 'propertyNames', 'contains', 'not', 'if', 'then', 'else'];

const CHECKS = new Map<string, Check>([
  ['type', checkType],
  ['pattern', checkPattern],
  [
    'required',
    must('a list of names', (value) => Array.isArray(value) && value.every((name) => typeof name === 'string')),
  ],
  ...each(
    ['$ref', 'description', 'format'],
    must('a text', (value) => typeof value === 'string'),
  ),
  ...each(['enum', ...SCHEMA_LISTS], must('a list of at least one item', isFilledList)),
  ...each(SCHEMA_MAPS, must('an object that maps names to schemas', isJsonObject)),
  ...each(
    ['minimum', 'maximum', 'multipleOf'],
    must('a number', (value) => typeof value === 'number' || typeof value === 'bigint'),
  ),
  ...each(
    ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'],
    must('a whole number, 0 or more', (value) => Number.isInteger(value) && Number(value) >= 0),
  ),
]);

function* subschemasOf(keyword: string, value: Json): Generator<[Path, Json]> {
  if (Array.isArray(value) && (SCHEMA_LISTS.includes(keyword) || keyword === 'items')) {
    for (const [index, child] of value.entries()) yield [[keyword, index], child];
  } else if (isJsonObject(value) && SCHEMA_MAPS.includes(keyword)) {
    for (const [name, child] of Object.entries(value)) yield [[keyword, name], child];
  } else if (SCHEMAS.includes(keyword)) yield [[keyword], value];
}

function* walk(schema: Json, path: Path): Generator<[Path, Json]> {
  yield [path, schema];
  if (!isJsonObject(schema)) return;
  for (const [keyword, value] of Object.entries(schema)) {
    for (const [steps, child] of subschemasOf(keyword, value)) yield* walk(child, [...path, ...steps]);
  }
}

function* keywordProblems(root: JsonObject): Generator<SchemaProblem> {
  if (root.type !== undefined && root.type !== 'object') {
    yield { path: ['type'], message: '"type" must be "object" here, because a tool takes named arguments' };
    return;
  }
  for (const [path, schema] of walk(root, [])) {
    if (typeof schema === 'boolean') continue;
    if (!isJsonObject(schema)) {
      yield { path, message: 'A schema belongs here, such as { type: string }' };
      continue;
    }
    for (const [keyword, value] of Object.entries(schema)) {
      const problem = CHECKS.get(keyword)?.(value);
      if (problem) yield { path: [...path, keyword], message: `"${keyword}" ${problem}` };
    }
    for (const pattern of Object.keys(schema.patternProperties ?? {})) {
      const problem = checkPattern(pattern);
      if (problem) yield { path: [...path, 'patternProperties', pattern], message: `This pattern ${problem}` };
    }
  }
}

function checkReference(start: Json, targets: Record<string, Json>): string | undefined {
  let schema: Json | undefined = start;
  for (let hops = 0; isJsonObject(schema) && schema.$ref !== undefined; hops++) {
    if (hops === LIMITS.depth) return 'only leads to more references, and never to a schema';
    schema = targets[String(schema.__absolute_ref__)];
    // A later link of the chain is reported where it stands.
    if (schema === undefined && hops === 0) return 'points to something that is not in this schema';
  }
  return undefined;
}

function referenceProblems(root: JsonObject): SchemaProblem[] {
  // The library marks the schema that it resolves, so it gets a copy.
  const copy = structuredClone(root);
  try {
    const targets = dereference(copy as Schema) as Record<string, Json>;
    return [...walk(copy, [])].flatMap(([path, schema]) => {
      const problem = checkReference(schema, targets);
      return problem ? [{ path: [...path, '$ref'], message: `"$ref" ${problem}` }] : [];
    });
  } catch (error) {
    return [{ path: [], message: `An "$id" or "$ref" in this schema is broken. ${messageOf(error)}` }];
  }
}

/** What would make a tool's JSON Schema refuse every call, or crash the check of one. */
export function schemaProblems(root: JsonObject): SchemaProblem[] {
  const problems = [...keywordProblems(root)];
  return problems.length > 0 ? problems : referenceProblems(root);
}
