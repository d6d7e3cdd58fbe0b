import { copyJson, isJsonObject, type Json, type JsonObject, stringifyJson } from '../../core/json';
import { IN_PLACE, walkSchema } from '../../core/json-schema/subschemas';
import { valueAt } from '../../core/paths';

export interface Rename {
  from: string;
  to: string;
}

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export function renamedKey<Value>(map: Record<string, Value>, { from, to }: Rename): Record<string, Value> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key === from ? to : key, value]));
}

const renamedItem = (list: Json[], { from, to }: Rename) => list.map((name) => (name === from ? to : name));

/** A name such as `search` is also a plain word, so it is taken for the tool only in backticks. */
export function renameInProse(text: string, { from, to }: Rename): string {
  if (!/[a-z\d](?:_\w|[A-Z])/.test(from)) return text.replaceAll(`\`${from}\``, () => `\`${to}\``);
  return text.replace(new RegExp(`(?<![\\w/.{-])${escaped(from)}(?![\\w/}-]|\\.\\w)`, 'g'), () => to);
}

/** Renames a property at the top of a schema. Those of the objects within it are other things. */
export function renameInSchema(schema: JsonObject, rename: Rename): JsonObject {
  const copy = copyJson<JsonObject>(schema);
  const pointer = `#/properties/${rename.from}`;
  for (const [path, node] of walkSchema(copy)) {
    const { $ref, required } = node;
    if (typeof $ref === 'string' && `${$ref}/`.startsWith(`${pointer}/`)) {
      node.$ref = `#/properties/${rename.to}${$ref.slice(pointer.length)}`;
    }
    const isTop = path.every(
      (key, at) => typeof key === 'number' || IN_PLACE.includes(key) || path[at - 1] === 'dependentSchemas',
    );
    if (!isTop) continue;
    if (Array.isArray(required)) node.required = renamedItem(required, rename);
    for (const keyword of ['properties', 'dependentSchemas', 'dependentRequired']) {
      const map = node[keyword];
      if (!isJsonObject(map)) continue;
      const entries = Object.entries(map).map(([name, item]) => [
        name,
        Array.isArray(item) ? renamedItem(item, rename) : item,
      ]);
      node[keyword] = renamedKey<Json>(Object.fromEntries(entries), rename);
    }
  }
  return copy;
}

export function renameInResponses(responses: Json[], rename: Rename): Json[] {
  const placeholder = new RegExp(`\\{\\{ ?${escaped(rename.from)} ?\\}\\}`, 'g');
  function inTemplates(value: Json): Json {
    if (typeof value === 'string') return value.replace(placeholder, () => `{{${rename.to}}}`);
    if (Array.isArray(value)) return value.map(inTemplates);
    if (!isJsonObject(value)) return value;
    const copy = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inTemplates(item)]));
    const missing = valueAt(copy, ['error', 'missingFields']);
    if (Array.isArray(missing)) Object.assign(Object(copy.error), { missingFields: renamedItem(missing, rename) });
    return copy;
  }
  return responses.map(inTemplates).map((response) => {
    if (!isJsonObject(response) || !isJsonObject(response.when)) return response;
    return { ...response, when: renamedKey(response.when, rename) };
  });
}

/** Follows `args.name`, `args["name"]` and `const { name } = args`, which keeps its variable. */
export function renameInCode(code: string, { from, to }: Rename): string {
  const name = escaped(from);
  const isIdentifier = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(to);
  const key = isIdentifier ? to : stringifyJson(to);
  const read = new RegExp(
    `(?<![\\w$]|\\w\\.)args(\\?\\.)?(?:\\.?(?<=\\.)${name}(?![\\w$])|\\[(["'\`])${name}\\2\\])`,
    'g',
  );
  const field = new RegExp(`(?<=[{,]\\s{0,99})(?:${name}|"${name}")(?![\\w$])(\\s*:)?`);
  return code
    .replace(read, (_read, optional?: string) =>
      isIdentifier ? `args${optional ?? '.'}${key}` : `args${optional ?? ''}[${key}]`,
    )
    .replace(/\{[^{}]*\}(?=\s*=\s*args(?![\w$.[?]))/g, (pattern) =>
      pattern.replace(field, (_field, colon?: string) => (colon ? `${key}:` : `${key}: ${from}`)),
    );
}
