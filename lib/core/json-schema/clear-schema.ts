import { dereference, type Schema } from '@cfworker/json-schema';
import { clip } from '../format';
import { copyJson, isJsonObject, type Json, type JsonObject, stringifyJson } from '../json';
import { LIMITS } from '../limits';
import { type Path, valueAt } from '../paths';
import { KEYWORDS, readType, typesOf } from './keywords';
import { whyUncheckable } from './linear-pattern';
import { childrenOf, DEFINITIONS, SCHEMAS, walkSchema } from './subschemas';

/** A part of a schema that calls are not checked against. */
interface Unchecked {
  path: Path;
  why: string;
}

interface ClearSchema {
  schema: JsonObject;
  unchecked: Unchecked[];
}

const shown = (value: Json) => clip(stringifyJson(value), 60);

/** Go writes null for what it does not have, and PHP an empty list. */
function isBlank(keyword: string, value: Json): boolean {
  if (!KEYWORDS.has(keyword) && !SCHEMAS.includes(keyword)) return false;
  return value === null || (Array.isArray(value) && value.length === 0 && keyword !== 'required');
}

/** Draft 3 and Swagger write `required: true` on the argument itself. */
function gatherRequired(node: JsonObject): void {
  if (typeof node.required === 'boolean') delete node.required;
  const marked = Object.keys(Object(node.properties)).filter(
    (name) => valueAt(node.properties, [name, 'required']) === true,
  );
  if (marked.length > 0) node.required = [...[node.required ?? []].flat(), ...marked];
}

function readKeywords(node: JsonObject): Unchecked[] {
  return Object.entries(node).flatMap(([name, value]) => {
    const keyword = KEYWORDS.get(name);
    const isLeftOut = isBlank(name, value);
    const read = keyword ? keyword.read(value) : value;
    if (isLeftOut || read === undefined) delete node[name];
    else node[name] = read;
    if (isLeftOut || read !== undefined) return [];
    return { path: [name], why: `"${name}" is ${shown(value)}, but should be ${keyword?.wanted}.` };
  });
}

function readChildren(node: JsonObject): Unchecked[] {
  return childrenOf(node).flatMap(([path, child]) => {
    if (isJsonObject(child) || typeof child === 'boolean') return [];
    const type = typeof child === 'string' ? readType(child) : undefined;
    Reflect.set(Object(valueAt(node, path.slice(0, -1))), path.at(-1) ?? '', type ? { type } : {});
    return type ? [] : { path, why: `${shown(child)} is no schema, such as { "type": "string" }.` };
  });
}

/** With `type: integer` and `enum: ["1"]`, or a list's choices put on the list, no value would fit. */
function dropImpossibleChoices(node: JsonObject): Unchecked[] {
  const { enum: choices, type } = node;
  if (!Array.isArray(choices) || !type) return [];
  if (choices.flatMap(typesOf).some((each) => [type].flat().includes(each))) return [];
  delete node.enum;
  return [{ path: ['enum'], why: `None of ${shown(choices)} is of the type ${shown(type)}.` }];
}

/** Some generators repeat a shared schema, `$id` and all, wherever it is used. */
function dropRepeatedIds(root: JsonObject): void {
  const seen = new Set<Json>();
  for (const [, node] of walkSchema(root)) {
    for (const key of ['$id', 'id']) {
      const id = node[key];
      if (id === undefined) continue;
      if (seen.has(id) || /^#?$/.test(String(id))) delete node[key];
      seen.add(id);
    }
  }
}

/** A schema that was pasted into another still refers to its definitions as if it were the root. */
function repointReferences(root: JsonObject): void {
  const nodes = [...walkSchema(root)];
  const defined = nodes.filter(([path]) => DEFINITIONS.includes(String(path.at(-2))));
  for (const [, node] of nodes) {
    const [, ...steps] = typeof node.$ref === 'string' && node.$ref.startsWith('#/') ? node.$ref.split('/') : [];
    if (steps.length === 0 || valueAt(root, steps) !== undefined) continue;
    const named = defined.filter(([path]) => path.at(-1) === steps.at(-1));
    const isOneSchema = new Set(named.map(([, schema]) => stringifyJson(schema))).size === 1;
    if (isOneSchema) node.$ref = `#/${named[0]?.[0].join('/')}`;
  }
}

function whyBroken(start: JsonObject, targets: Record<string, Json>): string | undefined {
  let schema: Json | undefined = start;
  for (let hops = 0; isJsonObject(schema) && schema.$ref !== undefined; hops++) {
    if (hops === LIMITS.depth) return 'only leads to more references';
    schema = targets[String(schema.__absolute_ref__)];
    // A broken reference further along the chain is reported at its own place.
    if (schema === undefined && hops === 0) return 'points to something that is not in this schema';
  }
  return undefined;
}

function dropBrokenReferences(root: JsonObject): Unchecked[] {
  // The library marks the schema that it resolves, so it gets a copy.
  const copy = copyJson<JsonObject>(root);
  const targets = dereference(copy as Schema) as Record<string, Json>;
  return [...walkSchema(copy)].flatMap(([path, node]) => {
    const why = whyBroken(node, targets);
    if (!why) return [];
    Reflect.deleteProperty(Object(valueAt(root, path)), '$ref');
    return { path: [...path, '$ref'], why: `${shown(node.$ref ?? null)} ${why}.` };
  });
}

function dropUncheckablePatterns(node: JsonObject): Unchecked[] {
  const unchecked: Unchecked[] = [];
  const why = typeof node.pattern === 'string' && whyUncheckable(node.pattern);
  if (why) {
    unchecked.push({ path: ['pattern'], why });
    delete node.pattern;
  }
  const byName = isJsonObject(node.patternProperties) ? node.patternProperties : {};
  for (const pattern of Object.keys(byName)) {
    const why = whyUncheckable(pattern);
    if (!why) continue;
    unchecked.push({ path: ['patternProperties', pattern], why });
    // With the pattern gone, the names that it allowed must not be refused as additional properties.
    delete byName[pattern];
    delete node.additionalProperties;
    delete node.unevaluatedProperties;
  }
  return unchecked;
}

/** Under `not`, `if` and `oneOf`, a schema that lets more through would make the whole refuse more. */
function keepLenient(root: JsonObject, unchecked: Unchecked[]): void {
  const hasLooseDefinition = unchecked.some(({ path }) => path.some((key) => DEFINITIONS.includes(String(key))));
  const loosened = new Set(unchecked.flatMap(({ path }) => path.map((_, at) => path.slice(0, at + 1).join())));
  for (const [path, node] of walkSchema(root)) {
    const isLoose = (keyword: string) =>
      node[keyword] !== undefined &&
      (loosened.has([...path, keyword].join()) ||
        (hasLooseDefinition && stringifyJson(node[keyword]).includes('$ref')));
    for (const keyword of ['not', 'if'].filter(isLoose)) delete node[keyword];
    if (!isLoose('oneOf')) continue;
    node.anyOf ??= node.oneOf ?? [];
    delete node.oneOf;
  }
}

function rewrite(parameters: JsonObject, steps: ((node: JsonObject) => Unchecked[])[]): ClearSchema {
  const schema = copyJson<JsonObject>(parameters);
  const unchecked: Unchecked[] = [];
  for (const [above, node] of walkSchema(schema)) {
    gatherRequired(node);
    for (const { path, why } of steps.flatMap((step) => step(node))) unchecked.push({ path: [...above, ...path], why });
  }
  dropRepeatedIds(schema);
  repointReferences(schema);
  try {
    unchecked.push(...dropBrokenReferences(schema));
  } catch {
    const { properties = {}, required = [] } = schema;
    const names = Object.fromEntries(Object.keys(Object(properties)).map((name) => [name, {}]));
    const why = 'An "$id" or a "$ref" in it is no address, so only the names of the arguments are known.';
    return { schema: { type: 'object', properties: names, required }, unchecked: [{ path: [], why }] };
  }
  if (unchecked.length > 0) keepLenient(schema, unchecked);
  return { schema, unchecked };
}

const MENDS = [readKeywords, readChildren, dropImpossibleChoices];

/** A schema as the standard writes it, which a provider will take. Its patterns stay, for the model to read. */
export const standardSchema = (parameters: JsonObject): JsonObject => rewrite(parameters, MENDS).schema;

const cleared = new WeakMap<JsonObject, ClearSchema>();

/**
 * The part of a schema that is clear and can be checked, and what was left out of it. Real servers bend the standard
 * and their users cannot mend them, so nothing here is an error. The result is shared: copy it before changing it.
 */
export function clearSchema(parameters: JsonObject): ClearSchema {
  const clear = cleared.get(parameters) ?? rewrite(parameters, [...MENDS, dropUncheckablePatterns]);
  cleared.set(parameters, clear);
  return clear;
}
