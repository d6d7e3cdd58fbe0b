import { asText, isJsonObject, type Json, type JsonObject } from '../../core/json';
import type { ToolSpec } from '../../core/tool';

const comment = (text: Json | undefined) =>
  typeof text === 'string' && text !== '' ? `// ${text.trim().replaceAll('\n', '\n// ')}\n` : '';

const SHOWN_KEYWORDS = [
  'format',
  'pattern',
  'minimum',
  'maximum',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'examples',
];

function notesOf(schema: JsonObject): string {
  const keywords = SHOWN_KEYWORDS.flatMap((key) => (schema[key] === undefined ? [] : `${key}: ${asText(schema[key])}`));
  return comment(schema.title) + comment(schema.description) + comment(keywords.join(', '));
}

/** Each definition is written out once, which also ends a recursive one. */
function resolve(schema: JsonObject, definitions: Map<string, Json>): JsonObject {
  const { $ref, ...own } = schema;
  if (typeof $ref !== 'string') return schema;
  const name = $ref.slice($ref.lastIndexOf('/') + 1);
  const definition = definitions.get(name);
  definitions.delete(name);
  return isJsonObject(definition) ? { ...definition, ...own } : own;
}

function fieldsOf(schema: JsonObject, definitions: Map<string, Json>): string {
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  let fields = '';
  for (const [name, value] of Object.entries(isJsonObject(schema.properties) ? schema.properties : {})) {
    const field = resolve(isJsonObject(value) ? value : {}, definitions);
    const fallback = field.default === undefined ? '' : ` // default: ${JSON.stringify(field.default)}`;
    fields += `${notesOf(field)}${name}${required.has(name) ? '' : '?'}: ${typeOf(field, definitions)},${fallback}\n`;
  }
  return fields;
}

function typeOf(value: Json | undefined, definitions: Map<string, Json>): string {
  if (!isJsonObject(value)) return 'any';
  const schema = resolve(value, definitions);
  const { type } = schema;
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (Array.isArray(schema.enum)) return schema.enum.map((item) => JSON.stringify(item)).join(' | ');
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (Array.isArray(choices)) return choices.map((choice) => typeOf(choice, definitions)).join(' | ');
  const types = Array.isArray(type) ? [...new Set(type)] : [type];
  return types
    .map((one) => {
      if (one === 'array')
        return `${isJsonObject(schema.items) ? notesOf(schema.items) : ''}${typeOf(schema.items, definitions)}[]`;
      if (one !== 'object') return one === 'integer' ? 'number' : typeof one === 'string' ? one : 'any';
      const fields = fieldsOf(schema, definitions);
      return fields ? `{\n${fields}}` : 'object';
    })
    .join(' | ');
}

function declarationOf({ name, description, parameters }: ToolSpec): string {
  const defined = parameters.$defs ?? parameters.definitions;
  const fields = fieldsOf(parameters, new Map(isJsonObject(defined) ? Object.entries(defined) : []));
  return `${comment(description)}type ${name} = (${fields && `_: ${notesOf(parameters)}{\n${fields}}`}) => any;\n\n`;
}

/** OpenAI's models read tools as TypeScript, so most JSON Schema keywords cost nothing. */
export function asTypeScript(tools: readonly ToolSpec[]): string {
  return `# Tools\n\n## functions\n\nnamespace functions {\n\n${tools.map(declarationOf).join('')}} // namespace functions`;
}
