import { dereference, format, type OutputUnit, type Schema, Validator } from '@cfworker/json-schema';
import { forEachLeaf, isJsonObject, type Json, type JsonObject, stringifyJson } from '../json';
import { clearSchema } from './clear-schema';
import { compilePattern } from './linear-pattern';

function bigIntegersIn(value: Json): bigint[] {
  const found: bigint[] = [];
  forEachLeaf(value, (leaf) => typeof leaf === 'bigint' && found.push(leaf));
  return found;
}

/**
 * The validator knows only plain numbers, and rounding would make close ids equal. So each `bigint` gets a plain number
 * of its own, close to it and in the same order as the rest.
 */
function standInsFor(integers: bigint[]) {
  const standIns = new Map<Json, number>();
  let least = -Number.MAX_VALUE;
  for (const integer of [...new Set(integers)].sort((one, other) => Number(one - other))) {
    const standIn = Math.max(Number(integer), least);
    standIns.set(integer, standIn);
    least = standIn + Math.abs(standIn) * Number.EPSILON;
  }
  const digits = new Map([...standIns].map(([integer, standIn]) => [String(standIn), String(integer)]));
  return {
    /** A copy that holds the stand-ins. */
    put: (value: JsonObject): JsonObject =>
      // biome-ignore lint/plugin: the stand-ins must stay plain numbers
      JSON.parse(stringifyJson(value, (_key, each) => standIns.get(each) ?? each)),
    /** A message with the true digits. */
    restore: (message: string) => message.replace(/-?\d+(?:\.\d+e\+\d+|e\+\d+)?/g, (text) => digits.get(text) ?? text),
  };
}

/** A few references that each use the next one twice would otherwise take years to follow. */
const MOST_REFERENCES = 50_000;

const PATTERN = 'pattern ';

/** These only say that something further in is wrong. */
const WRAPPERS = new Set(['properties', 'patternProperties', 'items', 'prefixItems', '$ref', 'allOf', 'false']);

/** OpenAPI's `nullable`, which tool definitions often carry. */
function allowNull(node: Schema): void {
  if (node.type) node.type = [...[node.type].flat(), 'null'];
  if (node.enum) node.enum = [...node.enum, null];
  const { $ref, allOf, anyOf, oneOf } = node;
  if (!$ref && !allOf && !anyOf && !oneOf) return;
  Object.assign(node, { $ref: undefined, allOf: undefined, oneOf: undefined });
  node.anyOf = [{ type: 'null' }, { $ref, allOf, anyOf, oneOf }];
}

/** Draft 4 marks a bound as exclusive with `true`. */
function moveExclusiveBounds(node: Schema): void {
  if (typeof node.exclusiveMinimum === 'boolean')
    node.exclusiveMinimum = node.exclusiveMinimum ? node.minimum : undefined;
  if (typeof node.exclusiveMaximum === 'boolean')
    node.exclusiveMaximum = node.exclusiveMaximum ? node.maximum : undefined;
}

/** The library would give a pattern to the backtracking engine. As a custom format, it runs in the linear one. */
function divertPattern(node: Schema): void {
  // The library's own pattern for `url` can backtrack without end, so `uri` is used.
  if (node.format === 'url') node.format = 'uri';
  if (typeof node.pattern !== 'string') return;
  const { pattern } = node;
  const name = PATTERN + pattern;
  // Not compiled until it is used, since an example of a call may hold a `pattern` too.
  format[name] ??= (text) => compilePattern(pattern)(text);
  node.allOf = [...(node.allOf ?? []), { format: name }];
  node.pattern = undefined;
}

/** Shows the library, in place of each pattern for names, a plain list of the names in use that match it. */
function divertNamePatterns(node: Schema, namesInUse: () => string[]): void {
  const entries = Object.entries(node.patternProperties ?? {}).map(([pattern, schema]) => {
    return { matches: compilePattern(pattern), schema };
  });
  const literal = (name: string) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const get = () =>
    Object.fromEntries(
      entries.map(({ matches, schema }, index) => {
        // The first choice matches nothing, and keeps two equal lists apart.
        const choices = [`[]${index}`, ...namesInUse().filter(matches).map(literal)];
        return [`^(?:${choices.join('|')})$`, schema];
      }),
    );
  if (entries.length > 0) Object.defineProperty(node, 'patternProperties', { get });
}

function namesIn(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(namesIn);
  return isJsonObject(value) ? [...Object.keys(value), ...Object.values(value).flatMap(namesIn)] : [];
}

const nodesOf = (root: Schema) =>
  [...new Set(Object.values(dereference(root)))].filter((node) => typeof node === 'object');

function describe({ instanceLocation, error }: OutputUnit): string {
  const where = decodeURI(instanceLocation.slice(2)).replaceAll('/', '.');
  const what = error
    .replace(/^Instance does not have required property (.*)\.$/s, '$1 is missing.')
    .replace(/^Instance type "(\w+)" is invalid\. Expected (.*)\.$/, 'must be of type $2, not "$1".')
    .replace(/^String does not match format "pattern (.*)"\.$/s, 'must match the pattern $1.')
    .replace(/^Instance does not match any of/, 'must be one of')
    .replace(/^Property (.*) does not match additional properties schema\.$/s, '$1 is not expected.')
    .replace(/^Instance /, '');
  return where ? `${where}: ${what}` : what;
}

type Validate = (given: JsonObject) => string[];

/** Changes `root` in place, so give it a copy. */
function compile(root: Schema): Validate {
  const isDraft4 = String(root.$schema).includes('draft-04');
  let current: JsonObject = {};
  let names: string[] | undefined;
  let followed = 0;

  for (const node of nodesOf(root)) {
    if (node.nullable === true) allowNull(node);
    if (!isDraft4) moveExclusiveBounds(node);
    divertPattern(node);
  }
  // With no draft named, the library takes the keywords of them all.
  const validator = new Validator(root, undefined, false);
  for (const node of nodesOf(root)) {
    divertNamePatterns(node, () => (names ??= [...new Set(namesIn(current))]));
    for (const keyword of ['$ref', '$dynamicRef', '$recursiveRef']) {
      const target = node[keyword];
      const get = () => {
        if (++followed > MOST_REFERENCES) throw new Error('the schema refers to itself too often.');
        return target;
      };
      if (target) Object.defineProperty(node, keyword, { get });
    }
  }

  return (given) => {
    [current, names, followed] = [given, undefined, 0];
    const { valid, errors } = validator.validate(given);
    if (valid) return [];
    const causes = errors.filter(({ keyword }) => !WRAPPERS.has(keyword));
    return (causes.length > 0 ? causes : errors).map(describe);
  };
}

/** Makes a check that lists what is wrong with arguments. It throws when the schema's references never end. */
export function createValidator(parameters: JsonObject): Validate {
  const { schema } = clearSchema(parameters);
  const ofSchema = bigIntegersIn(schema);
  function withStandIns(ofCall: bigint[]): Validate {
    const { put, restore } = standInsFor([...ofSchema, ...ofCall]);
    const validate = compile(put(schema));
    return (given) => validate(ofCall.length > 0 ? put(given) : given).map(restore);
  }
  const usual = withStandIns([]);
  return (given) => {
    const ofCall = bigIntegersIn(given);
    return (ofCall.length > 0 ? withStandIns(ofCall) : usual)(given);
  };
}
