import { asText, isJsonObject, type Json, type JsonObject, stringifyJson } from '../../core/json';
import type { ToolSpec } from '../../core/tool';
import { inlineRefs } from './schema-refs';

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

function writeComment(schema: JsonObject): string {
  const keywords = SHOWN_KEYWORDS.flatMap((key) => (schema[key] === undefined ? [] : `${key}: ${asText(schema[key])}`));
  return comment(schema.title) + comment(schema.description) + comment(keywords.join(', '));
}

function fieldsOf(schema: JsonObject): string {
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  let fields = '';
  for (const [name, value] of Object.entries(isJsonObject(schema.properties) ? schema.properties : {})) {
    const field = isJsonObject(value) ? value : {};
    const fallback = field.default === undefined ? '' : ` // default: ${stringifyJson(field.default)}`;
    fields += `${writeComment(field)}${name}${required.has(name) ? '' : '?'}: ${typeOf(field)},${fallback}\n`;
  }
  return fields;
}

function typeOf(schema: Json | undefined): string {
  if (!isJsonObject(schema)) return 'any';
  const { type } = schema;
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (Array.isArray(schema.enum)) return schema.enum.map((item) => stringifyJson(item)).join(' | ');
  if (schema.const !== undefined) return stringifyJson(schema.const);
  if (Array.isArray(choices)) return choices.map((choice) => typeOf(choice)).join(' | ');
  const types = Array.isArray(type) ? [...new Set(type)] : [type];
  return types
    .map((one) => {
      if (one === 'array')
        return `${isJsonObject(schema.items) ? writeComment(schema.items) : ''}${typeOf(schema.items)}[]`;
      if (one !== 'object') return one === 'integer' ? 'number' : typeof one === 'string' ? one : 'any';
      const fields = fieldsOf(schema);
      return fields ? `{\n${fields}}` : 'object';
    })
    .join(' | ');
}

function writeDeclaration({ name, description, parameters }: ToolSpec): string {
  const fields = fieldsOf(inlineRefs(parameters, 1));
  return `${comment(description)}type ${name} = (${fields && `_: ${writeComment(parameters)}{\n${fields}}`}) => any;\n\n`;
}

/** OpenAI's models read tools as TypeScript, so most JSON Schema keywords cost nothing. */
export function asTypeScript(tools: readonly ToolSpec[]): string {
  return `# Tools\n\n## functions\n\nnamespace functions {\n\n${tools.map(writeDeclaration).join('')}} // namespace functions`;
}
