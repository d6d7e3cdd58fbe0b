import * as z from 'zod';
import { schemaOrEmpty, speakerOf, toolChoice } from './openai-chat';
import {
  anyJson,
  type Conversation,
  createTranscript,
  joinTextParts,
  listSchema,
  namedSchema,
  optionalText,
  parseWire,
  type RequestBody,
  textParts,
} from './wire';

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
      transcript.result({ callId, text: joinTextParts(output, uncounted) });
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
