import { isJsonObject, type Json, type JsonObject } from '../../../core/json';
import { findMessages, findReply, REQUEST_KEYS } from '../bodies';
import { anyAt, has, idAt, listAt, objectAt, textAt, unwrap } from '../fields';
import { readUsage } from '../usage';
import type { RawSpan } from './span';

const MODEL_OPERATION = /^(?:chat|text_completion|completion|generate_content|llm)$|\.do(?:generate|stream)$/;
const TOOL_OPERATION = /^(?:execute_tool|tool|ai\.toolcall)$/;
const OPERATION_KEYS = ['openinference.span.kind', 'ai.operationId', 'gen_ai.operation.name', 'traceloop.span.kind'];

/** The attributes whose names start with `prefix`, without it. */
function under(attributes: JsonObject, prefix: string): JsonObject {
  const entries = Object.entries(attributes).filter(([key]) => key.startsWith(prefix));
  return Object.fromEntries(entries.map(([key, value]) => [key.slice(prefix.length), value]));
}

/** Attributes are flat, so a list is spelled `name.0.field`, `name.1.field`. Some exports nest it again. */
function itemsUnder(attributes: JsonObject, name: string): JsonObject[] {
  const items = new Map<number, JsonObject>();
  for (const [key, value] of Object.entries(under(attributes, `${name}.`))) {
    const [, index, field] = /^(\d+)\.(.+)/.exec(key) ?? [];
    if (field) items.set(Number(index), { ...items.get(Number(index)), [field]: value });
  }
  const flat = [...items].sort(([one], [other]) => one - other).map(([, item]) => item);
  return flat.length > 0 ? flat : (listAt(attributes, name) ?? []).filter(isJsonObject);
}

function chatCall(call: JsonObject): Json {
  const field = (name: string) => anyAt(call, `tool_call.function.${name}`, `function.${name}`, name) ?? null;
  return { id: idAt(call, 'tool_call.id', 'id') ?? '', name: field('name'), arguments: field('arguments') };
}

/** A flattened message of OpenInference or of the older GenAI conventions, in OpenAI Chat form. */
function chatMessage(item: JsonObject, role: string): Json {
  const field = (name: string) => anyAt(item, `message.${name}`, name);
  const items = (name: string) => [...itemsUnder(item, `message.${name}`), ...itemsUnder(item, name)];
  const texts = items('contents').map((part) => textAt(part, 'message_content.text') ?? '');
  const older = { name: field('function_call_name') ?? null, arguments: field('function_call_arguments_json') ?? null };
  const content = field('content') ?? texts.join('\n');
  const parts = unwrap(content);
  return {
    role: field('role') ?? role,
    content: Array.isArray(parts) && parts.length > 0 && parts.every((part) => has(part, 'type')) ? parts : content,
    tool_call_id: field('tool_call_id') ?? null,
    tool_calls: [...items('tool_calls'), ...(older.name ? [older] : [])].map(chatCall),
  };
}

function flattened(attributes: JsonObject, names: string[], role: string): Json[] | undefined {
  const items = names.map((name) => itemsUnder(attributes, name)).find((list) => list.length > 0);
  return items?.map((item) => chatMessage(item, role));
}

function inputOf(attributes: JsonObject, isCut: boolean): Json | undefined {
  const whole = anyAt(attributes, 'gen_ai.input.messages', 'ai.prompt.messages');
  const raw = anyAt(attributes, 'input.value', 'gcp.vertex.agent.llm_request', 'gen_ai.prompt');
  const messages = whole ?? flattened(attributes, ['llm.input_messages', 'gen_ai.prompt'], 'user');
  if (!messages || (isCut && !whole && findMessages(raw, REQUEST_KEYS))) return raw;
  const instructions = unwrap(anyAt(attributes, 'gen_ai.system_instructions'));
  const system = Array.isArray(instructions)
    ? instructions.map((part) => textAt(part, 'content')).join('\n')
    : instructions;
  return findMessages(messages, REQUEST_KEYS) ? { messages, system: system ?? null } : messages;
}

function outputOf(attributes: JsonObject): Json | undefined {
  const raw = anyAt(attributes, 'output.value', 'gcp.vertex.agent.llm_response', 'gen_ai.completion');
  const [text, toolCalls] = [anyAt(attributes, 'ai.response.text'), anyAt(attributes, 'ai.response.toolCalls')];
  if (text || toolCalls) return { role: 'assistant', content: text ?? null, toolCalls: toolCalls ?? null };
  const messages =
    anyAt(attributes, 'gen_ai.output.messages') ??
    flattened(attributes, ['llm.output_messages', 'gen_ai.completion'], 'assistant');
  return findReply(messages) ? messages : (raw ?? messages);
}

function kindOf(attributes: JsonObject): RawSpan['kind'] {
  const operation = textAt(attributes, ...OPERATION_KEYS, 'llm.request.type')?.toLowerCase();
  if (operation === undefined) {
    if (has(attributes, 'gen_ai.tool.name')) return 'tool';
    return has(attributes, 'gen_ai.request.model', 'llm.model_name') ? 'model' : 'other';
  }
  return MODEL_OPERATION.test(operation) ? 'model' : TOOL_OPERATION.test(operation) ? 'tool' : 'other';
}

const group = (attributes: JsonObject, name: string) => objectAt(attributes, name) ?? under(attributes, `${name}.`);

/**
 * What a span's attributes say under the GenAI conventions, old and new, OpenInference, and the AI SDK's telemetry.
 * `isCut`: the tracer dropped the last of them, so a list that is spelled out may lack its end.
 */
export function spanOfAttributes(attributes: JsonObject, isCut = false): Pick<RawSpan, 'kind'> & Partial<RawSpan> {
  const kind = kindOf(attributes);
  const at = (...keys: string[]) => anyAt(attributes, ...keys);
  if (kind === 'tool') {
    const name = textAt(attributes, 'gen_ai.tool.name', 'tool.name', 'ai.toolCall.name', 'traceloop.entity.name');
    return {
      // Google's agent kit adds one span that sums up the calls of a parallel turn.
      kind: name?.startsWith('(merged') ? 'other' : kind,
      name,
      callId: idAt(attributes, 'gen_ai.tool.call.id', 'tool_call.id', 'tool.id', 'ai.toolCall.id'),
      input: at(
        'gen_ai.tool.call.arguments',
        'ai.toolCall.args',
        'ai.toolCall.input',
        'tool_arguments',
        'gcp.vertex.agent.tool_call_args',
        'input.value',
        'traceloop.entity.input',
      ),
      output: at(
        'gen_ai.tool.call.result',
        'ai.toolCall.result',
        'ai.toolCall.output',
        'tool_response',
        'gcp.vertex.agent.tool_response',
        'output.value',
        'traceloop.entity.output',
      ),
    };
  }
  const listed = [
    ...itemsUnder(attributes, 'llm.tools').map((item) => anyAt(item, 'tool.json_schema') ?? null),
    ...itemsUnder(attributes, 'llm.request.functions'),
  ];
  return {
    kind,
    input: inputOf(attributes, isCut),
    output: outputOf(attributes),
    tools: at('gen_ai.tool.definitions', 'ai.prompt.tools') ?? (listed.length > 0 ? listed : undefined),
    model: textAt(attributes, 'gen_ai.response.model', 'llm.model_name', 'gen_ai.request.model', 'ai.model.id'),
    provider: textAt(attributes, 'gen_ai.provider.name', 'llm.provider', 'ai.model.provider', 'gen_ai.system'),
    replyId: textAt(attributes, 'gen_ai.response.id', 'ai.response.id'),
    usage: ['llm.token_count', 'ai.usage', 'gen_ai.usage']
      .map((name) => readSpanUsage(group(attributes, name)))
      .find(Boolean),
  };
}

/** By both conventions the input count includes the cached tokens, whatever their attribute is called. */
function readSpanUsage({
  cache_read_input_tokens: cacheRead,
  cache_creation_input_tokens: cacheWrite,
  ...counts
}: JsonObject) {
  return readUsage({ cacheRead: cacheRead ?? null, cacheWrite: cacheWrite ?? null, ...counts });
}
