import * as z from 'zod';
import { isJsonObject, stringifyJson } from '../core/json';
import { mediaMarker } from '../core/media';
import {
  anyJson,
  type Conversation,
  createTranscript,
  jsonObject,
  listSchema,
  optionalText,
  parseWire,
  type RequestBody,
  type Transcript,
} from './wire';

const camelCase = (key: string) => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** Gemini takes each key in snake_case too, and null for a key left out. */
function fields<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess((value) => {
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).flatMap(([key, item]) => (item === null ? [] : [[camelCase(key), item]])),
    );
  }, z.looseObject(shape));
}

/** It also takes one item in place of a list. */
function oneOrMany<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => (isJsonObject(value) ? [value] : value), z.array(item));
}

const partShape = {
  text: z.string().optional(),
  thought: z.boolean().optional(),
  thoughtSignature: z.string().optional(),
  functionCall: fields({ id: optionalText, name: z.string(), args: anyJson }).optional(),
  functionResponse: fields({
    id: optionalText,
    name: z.string(),
    response: anyJson,
    parts: listSchema(z.unknown()),
  }).optional(),
};
const content = fields({ role: optionalText, parts: oneOrMany(fields(partShape)).default([]) });

const declaration = fields({
  name: z.string(),
  description: optionalText,
  parameters: jsonObject.optional(),
  parametersJsonSchema: jsonObject.optional(),
  response: jsonObject.optional(),
  responseJsonSchema: jsonObject.optional(),
});

const geminiRequest = fields({
  contents: z.unknown(),
  systemInstruction: content.optional(),
  tools: oneOrMany(fields({ functionDeclarations: listSchema(declaration) })).default([]),
  generationConfig: fields({
    responseSchema: jsonObject.optional(),
    responseJsonSchema: jsonObject.optional(),
  }).optional(),
  cachedContent: optionalText,
});

function readContent(
  { parts }: z.output<typeof content>,
  role: 'system' | 'user' | 'assistant',
  transcript: Transcript,
) {
  for (const part of parts) {
    const { text, functionCall: call, functionResponse: result } = part;
    if (part.thoughtSignature) transcript.think('', part.thoughtSignature);
    if (text !== undefined && part.thought) transcript.think(text);
    else if (text !== undefined) transcript.say(role, text);
    if (call) transcript.call(call.id, call.name, stringifyJson(call.args ?? {}));
    if (result) {
      const lines = [
        stringifyJson(result.response ?? {}),
        ...result.parts.map((media) => mediaMarker(stringifyJson(media))),
      ];
      transcript.result({ callId: result.id, name: result.name, text: lines.join('\n') });
    }
    if (result?.parts.length) transcript.uncounted.push('media in a result');
    transcript.uncounted.push(...Object.keys(part).filter((key) => !(key in partShape)));
  }
}

export function readGeminiContents(contents: unknown, place: string): Conversation {
  const transcript = createTranscript();
  for (const entry of parseWire(oneOrMany(content), contents, place))
    readContent(entry, entry.role === 'model' ? 'assistant' : 'user', transcript);
  return transcript.conversation;
}

export function readGeminiRequest(body: unknown): RequestBody {
  const request = parseWire(geminiRequest, body, 'request');
  const instructions = createTranscript();
  if (request.systemInstruction) readContent(request.systemInstruction, 'system', instructions);
  const contents = readGeminiContents(request.contents, 'request.contents');
  const ownTools = request.tools.flatMap((tool) => Object.keys(tool).filter((key) => key !== 'functionDeclarations'));
  const tools = request.tools
    .flatMap((tool) => tool.functionDeclarations)
    .map(({ name, description, ...schemas }) => {
      const returns = schemas.response ?? schemas.responseJsonSchema;
      const parameters = schemas.parameters ?? schemas.parametersJsonSchema ?? {};
      return { name, description: description + (returns ? stringifyJson(returns) : ''), parameters };
    });
  const schema = request.generationConfig?.responseSchema ?? request.generationConfig?.responseJsonSchema;
  return {
    messages: [...instructions.conversation.messages, ...contents.messages],
    uncounted: [
      ...instructions.uncounted,
      ...contents.uncounted,
      ...ownTools,
      ...(request.cachedContent ? ['cachedContent'] : []),
    ],
    tools,
    options: { outputSchema: schema && { name: '', description: '', schema } },
  };
}
