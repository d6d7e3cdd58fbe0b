import { forEachLeaf, isJsonObject, type Json, parseStructure, stringifyJson } from '../../core/json';
import type { Message } from '../../core/messages';
import type { CountTokens } from '../../core/ports';
import { sumOf } from '../../core/sum';
import type { ToolSpec } from '../../core/tool';
import type { Framing, Rules, Setup } from './framing';
import { inlineRefs } from './schema-refs';
import { mostInUnknown, withSingleDigits } from './text-counts';

const propertiesOf = (schema: Json | undefined) =>
  Object.entries(isJsonObject(schema) && isJsonObject(schema.properties) ? schema.properties : {});

/** The names and words in a schema, and a token for each type. */
function wordsOfSchema(schema: Json | undefined, count: CountTokens): number {
  if (!isJsonObject(schema)) return 0;
  const words = [schema.description, schema.format, schema.enum, schema.required].flat();
  return (
    1 +
    sumOf(words, (word) => (typeof word === 'string' ? count(word) : 0)) +
    sumOf(propertiesOf(schema), ([name, property]) => count(name) + wordsOfSchema(property, count)) +
    wordsOfSchema(schema.items, count)
  );
}

function wordsOfData(text: string, count: CountTokens): number {
  const data = parseStructure(text);
  if (!data) return count(text);
  let tokens = 0;
  forEachLeaf(data, (leaf, key) => {
    tokens += count(key) + (typeof leaf === 'string' ? count(leaf) : 1);
  });
  return tokens;
}

/** Vertex, and every model before 2.5, bills the words of tools and calls but not the syntax around them. */
function frameWords(count: CountTokens): Framing {
  return {
    opening: (system) => count(system),
    tools: (tools) =>
      sumOf(tools, (tool) => count(tool.name) + count(tool.description) + wordsOfSchema(tool.parameters, count)),
    message(message) {
      if (message.role === 'tool') return count(message.name) + wordsOfData(message.text, count);
      const calls = message.role === 'assistant' ? message.calls : [];
      return count(message.text) + sumOf(calls, (call) => count(call.name) + wordsOfData(call.input, count));
    },
  };
}

function objectsBelow(schema: Json | undefined): number {
  if (!isJsonObject(schema)) return 0;
  const children = [...propertiesOf(schema).map(([, property]) => property), schema.items, schema.anyOf].flat();
  return sumOf(children, (child) => (propertiesOf(child).length > 0 ? 1 : 0) + objectsBelow(child));
}

/** Gemini 2.5 declares each nested object apart. */
const NESTED_CLASS = 35;
const TURN = 1;
const CALL = 6;
const RESULT = 7;
/** From Gemini 3, strings in a declaration stand between escape tokens. */
const ESCAPES = { tool: -3, toolWithArguments: 10, argument: 3 };

/** The Gemini API bills the prompt as the model reads it. */
function frameSyntax(escapes: boolean, count: CountTokens): Framing {
  function declaration({ name, description, parameters }: ToolSpec): number {
    const schema = inlineRefs(parameters, 2);
    const json = count(stringifyJson({ name, description, parameters: schema }));
    const properties = propertiesOf(schema).length;
    if (!escapes) return json - 2 * properties + NESTED_CLASS * objectsBelow(schema);
    return json + (properties === 0 ? ESCAPES.tool : ESCAPES.toolWithArguments + ESCAPES.argument * properties);
  }

  function message(current: Message): number {
    const text = TURN + count(current.text);
    if (current.role === 'user') return text;
    if (current.role === 'tool') return text + RESULT + count(current.name);
    return text + sumOf(current.calls, (call) => CALL + count(call.name) + count(call.input));
  }

  return {
    opening: (system) => (system ? TURN + count(system) : 0),
    tools: (tools) => sumOf(tools, declaration),
    message,
  };
}

export function geminiRules({ model, host, outputSchema }: Setup): Rules {
  const wordsOnly = host.includes('aiplatform') || /gemini-(1|2\.0)/.test(model);
  const beforeGemini3 = /gemini-[12]\b/.test(model);
  const frameAll = (count: CountTokens) => frameSyntax(!beforeGemini3, count);
  const schemaBytes = outputSchema ? stringifyJson(outputSchema.schema).length : 0;
  return {
    frame: wordsOnly ? frameWords : frameAll,
    frameAtMost: frameAll,
    likely: withSingleDigits,
    most: mostInUnknown(1.25),
    // An output schema is usually free, but not always.
    slack: { always: 48 + schemaBytes, withTools: 240 },
    billsReasoning: wordsOnly || beforeGemini3 ? 'sometimes' : 'always',
  };
}
