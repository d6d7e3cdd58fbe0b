import * as z from 'zod';
import { stringifyJson } from '../core/json';
import type { ToolSpec } from '../core/tool';
import type { RequestOptions } from '../cost/framing/framing';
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
  partsSchema,
  type RequestBody,
  textParts,
} from './wire';

const block = z.object({
  type: z.string(),
  text: optionalText,
  thinking: optionalText,
  signature: optionalText,
  data: optionalText,
  id: optionalText,
  name: optionalText,
  input: anyJson,
  tool_use_id: optionalText,
  // The results of the provider's own tools have other shapes.
  content: z.unknown().optional(),
  is_error: z.boolean().nullish(),
});

const anthropicMessages = z.array(
  z.object({ role: z.enum(['system', 'user', 'assistant']), content: partsSchema(block) }),
);

const CHOICES = { auto: 'auto', none: 'none', any: 'required', tool: 'named' } as const;
const THINKING: Record<string, RequestOptions['thinking']> = { enabled: 'manual', adaptive: 'adaptive' };

const anthropicRequest = z.object({
  system: textParts,
  messages: z.unknown(),
  tools: listSchema(
    z.object({
      type: optionalText,
      name: optionalText,
      description: optionalText,
      input_schema: jsonObject.optional(),
      input_examples: anyJson,
    }),
  ),
  tool_choice: z.object({ type: z.enum(['auto', 'none', 'any', 'tool']) }).nullish(),
  thinking: z.object({ type: z.string() }).nullish(),
  output_config: z.object({ format: namedSchema.nullish(), task_budget: anyJson }).nullish(),
  output_format: namedSchema.nullish(),
  mcp_servers: listSchema(z.unknown()),
});

export function readAnthropicMessages(messages: unknown, place: string): Conversation {
  const transcript = createTranscript();
  parseWire(anthropicMessages, messages, place).forEach(({ role, content }, index) => {
    content.forEach((part, position) => {
      if (part.type === 'text') transcript.say(role, part.text);
      else if (part.type === 'thinking') transcript.think(part.thinking, part.signature);
      else if (part.type === 'redacted_thinking') transcript.think('', part.data);
      else if (part.type === 'tool_use') transcript.call(part.id, part.name, stringifyJson(part.input ?? {}));
      else if (part.type === 'tool_result') {
        const parts = parseWire(textParts, part.content, `${place}[${index}].content[${position}].content`);
        const text = joinResultParts(parts, transcript.uncounted);
        transcript.result({ callId: part.tool_use_id, text, isError: part.is_error ?? false });
      } else transcript.uncounted.push(part.type);
    });
  });
  return transcript.conversation;
}

export function readAnthropicRequest(body: unknown): RequestBody {
  const request = parseWire(anthropicRequest, body, 'request');
  const { messages, uncounted } = readAnthropicMessages(request.messages, 'request.messages');
  const system = joinTextParts(request.system, uncounted);
  if (system) messages.unshift({ role: 'system', text: system });
  const tools: ToolSpec[] = [];
  for (const { type, name, description, input_schema: parameters, input_examples: examples } of request.tools) {
    const shownExamples = examples ? stringifyJson(examples, null, 1) : '';
    if (parameters) tools.push({ name, description: description + shownExamples, parameters });
    else uncounted.push(`${type} tool`);
  }
  if (request.mcp_servers.length > 0) uncounted.push('mcp_servers');
  const options = {
    toolChoice: CHOICES[request.tool_choice?.type ?? 'auto'],
    outputSchema: request.output_config?.format ?? request.output_format ?? undefined,
    thinking: THINKING[request.thinking?.type ?? ''],
    taskBudget: Boolean(request.output_config?.task_budget),
  };
  return { messages, uncounted, tools, options };
}
