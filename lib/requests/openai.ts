import * as z from 'zod';
import { asText, isJsonObject, type JsonObject, stringifyJson } from '../core/json';
import type { ToolChoice } from '../cost/framing/framing';
import {
  anyJson,
  type Conversation,
  createTranscript,
  joinResultParts,
  joinTextParts,
  jsonObject,
  listSchema,
  namedSchema,
  optionalText,
  parseWire,
  type RequestBody,
  textParts,
} from './wire';

const schemaOrEmpty = jsonObject.nullish().transform((schema) => schema ?? {});

const functionSpec = z.object({ name: z.string(), description: optionalText, parameters: schemaOrEmpty });

const named = z.object({ name: z.string().optional() });

const toolChoice = z
  .union([z.string(), named.extend({ function: named.optional(), mode: z.string().optional() })])
  .nullish()
  .transform((choice): ToolChoice => {
    if (typeof choice === 'object' && (choice?.name ?? choice?.function?.name)) return 'named';
    const mode = typeof choice === 'object' ? choice?.mode : choice;
    if (mode === 'required' || mode === 'any') return 'required';
    return mode === 'none' ? 'none' : 'auto';
  });

const speakerOf = (role: 'system' | 'developer' | 'user' | 'assistant') => (role === 'developer' ? 'system' : role);

const functionCall = z.object({ name: z.string(), arguments: anyJson });

/** A custom tool takes free text, which is read as its one argument. */
export function asFunctionCall(call: JsonObject): JsonObject {
  if (!isJsonObject(call.custom)) return call;
  const { name = '', input = '' } = call.custom;
  return { ...call, function: { name, arguments: stringifyJson({ input }) } };
}

const toolCall = z.preprocess(
  (call) => (isJsonObject(call) ? asFunctionCall(call) : call),
  z.object({ id: optionalText, function: functionCall }),
);

const chatMessages = z.array(
  z.object({
    role: z.enum(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
    content: textParts,
    name: optionalText,
    tool_call_id: optionalText,
    tool_calls: listSchema(toolCall),
    function_call: functionCall.nullish(),
    audio: anyJson,
    reasoning_content: optionalText,
    reasoning: optionalText,
    reasoning_details: listSchema(z.object({ text: optionalText, signature: optionalText, data: optionalText })),
  }),
);

const chatRequest = z.object({
  messages: chatMessages,
  tools: listSchema(z.object({ type: optionalText, function: functionSpec.optional() })),
  functions: listSchema(functionSpec),
  tool_choice: toolChoice,
  response_format: z.object({ json_schema: namedSchema.optional() }).nullish(),
  reasoning: anyJson,
  web_search_options: anyJson,
});

function readChatMessages(messages: z.output<typeof chatMessages>): Conversation {
  const transcript = createTranscript();
  for (const message of messages) {
    const { role, name, function_call, reasoning_details: details } = message;
    const text = joinTextParts(message.content, transcript.uncounted);
    if (role === 'tool' || role === 'function') transcript.result({ callId: message.tool_call_id, name, text });
    else if (role !== 'assistant') transcript.say(speakerOf(role), text);
    else {
      const turn = transcript.startTurn();
      turn.text = text;
      turn.reasoning = message.reasoning_content || message.reasoning || details.map((part) => part.text).join('');
      for (const { signature, data } of details) transcript.think('', signature || data);
      for (const call of function_call ? [{ id: '', function: function_call }] : message.tool_calls)
        transcript.call(call.id, call.function.name, asText(call.function.arguments ?? ''));
      if (message.audio) transcript.uncounted.push('audio');
    }
  }
  return transcript.conversation;
}

export function readChatRequest(body: unknown): RequestBody {
  const request = parseWire(chatRequest, body, 'request');
  const { messages, uncounted } = readChatMessages(request.messages);
  const tools = [...request.functions];
  for (const tool of request.tools) {
    if (tool.function) tools.push(tool.function);
    else uncounted.push(`${tool.type} tool`);
  }
  if (request.web_search_options) uncounted.push('web search');
  const options = {
    toolChoice: request.tool_choice,
    outputSchema: request.response_format?.json_schema,
    thinking: request.reasoning ? ('manual' as const) : undefined,
    speakers: request.messages.flatMap(({ role, name }) =>
      name && role !== 'tool' && role !== 'function' ? name : [],
    ),
  };
  return { messages, uncounted, tools, options };
}

const item = z.object({
  type: z.string().default('message'),
  role: z.enum(['system', 'developer', 'user', 'assistant']).optional(),
  content: textParts,
  call_id: optionalText,
  name: optionalText,
  // The provider's own tools put objects under these two keys.
  arguments: z.unknown().optional(),
  output: z.unknown().optional(),
  summary: textParts,
  encrypted_content: optionalText,
});

const responsesRequest = z.object({
  instructions: optionalText,
  input: z.preprocess(
    (input) => (typeof input === 'string' ? [{ role: 'user', content: input }] : input),
    z.array(z.unknown()),
  ),
  tools: listSchema(
    z.object({
      type: z.string(),
      name: optionalText,
      description: optionalText,
      parameters: schemaOrEmpty,
    }),
  ),
  tool_choice: toolChoice,
  text: z.object({ format: namedSchema.optional() }).nullish(),
  reasoning: z.object({ mode: optionalText }).nullish(),
  previous_response_id: anyJson,
  conversation: anyJson,
  prompt: anyJson,
});

export function readResponsesItems(items: unknown, place: string): Conversation {
  const transcript = createTranscript();
  const { uncounted } = transcript;
  parseWire(z.array(item), items, place).forEach((entry, index) => {
    const { type, role, call_id: callId } = entry;
    if (type === 'message' && role) transcript.say(speakerOf(role), joinTextParts(entry.content, uncounted));
    else if (type === 'function_call')
      transcript.call(callId, entry.name, parseWire(z.string(), entry.arguments, `${place}[${index}].arguments`));
    else if (type === 'function_call_output') {
      const output = parseWire(textParts, entry.output, `${place}[${index}].output`);
      transcript.result({ callId, text: joinResultParts(output, uncounted) });
    } else if (type === 'reasoning') {
      transcript.think(joinTextParts([...entry.summary, ...entry.content], uncounted), entry.encrypted_content);
      if (!entry.encrypted_content) uncounted.push('stored reasoning');
    } else uncounted.push(type);
  });
  return transcript.conversation;
}

export function readResponsesRequest(body: unknown): RequestBody {
  const request = parseWire(responsesRequest, body, 'request');
  const { messages, uncounted } = readResponsesItems(request.input, 'request.input');
  if (request.instructions) messages.unshift({ role: 'system', text: request.instructions });
  for (const key of ['previous_response_id', 'conversation', 'prompt'] as const) if (request[key]) uncounted.push(key);
  if (request.reasoning?.mode === 'pro') uncounted.push('pro reasoning');
  for (const { type } of request.tools) if (type !== 'function') uncounted.push(`${type} tool`);
  const functions = request.tools.filter(({ type }) => type === 'function');
  const options = {
    toolChoice: request.tool_choice,
    outputSchema: request.text?.format,
  };
  const tools = functions.map(({ name, description, parameters }) => ({ name, description, parameters }));
  return { messages, uncounted, tools, options };
}
