import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import type { ToolSpec } from '../../core/tool';
import { anyAt, has, objectsAt, resultText, textAt, unwrap } from './fields';
import type { LoggedMessage, Sink, Stamps } from './importer';
import { createMessageList, isMessage, readStamps, stamp } from './messages';

export const REQUEST_KEYS = [
  ...['messages', 'contents', 'traj', 'trajectory', 'history', 'chat_history', 'conversation', 'transcript', 'items'],
  ...['request', 'request_body', 'body', 'input', 'inputs', 'prompt', 'values', 'channel_values'],
];
export const REPLY_KEYS = ['response', 'response_body', 'choices', 'candidates', 'generations', 'output', 'outputs'];
const INNER_REPLY_KEYS = [...REPLY_KEYS, 'messages', 'message', 'content', 'body'];
const SYSTEM_KEYS = ['system', 'instructions', 'systemInstruction', 'system_instruction', 'config.system_instruction'];

/** A list of messages, and the objects that wrap it, from the outside in. */
interface Found {
  items: Json[];
  wrappers: JsonObject[];
}

/** Finds the list of messages in a request, a response, or a logger's wrapper around either. */
export function findMessages(given: Json | undefined, keys: string[], innerKeys = keys): Found | undefined {
  const value = unwrap(given);
  if (Array.isArray(value)) {
    if (value.some(isMessage)) return { items: value, wrappers: [] };
    // In a batch of prompts or a list of choices, only the first is read.
    return findMessages(value[0], innerKeys);
  }
  if (!isJsonObject(value)) return undefined;
  if (isMessage(value)) return { items: [value], wrappers: [] };
  for (const key of keys) {
    const found = findMessages(value[key], innerKeys);
    if (found) return { items: found.items, wrappers: [value, ...found.wrappers] };
  }
  const prompt = keys === REQUEST_KEYS && has(value, 'model') && textAt(value, 'input', 'contents', 'prompt');
  return prompt ? { items: [{ role: 'user', content: prompt }], wrappers: [value] } : undefined;
}

export const findReply = (value: Json | undefined, keys = INNER_REPLY_KEYS) =>
  findMessages(value, keys, INNER_REPLY_KEYS);

export function readTools(value: Json | undefined): ToolSpec[] {
  return [unwrap(value) ?? []].flat().flatMap((given) => {
    const tool = unwrap(given);
    const declarations = objectsAt(tool, 'functionDeclarations', 'function_declarations');
    if (declarations.length > 0) return readTools(declarations);
    const spec = anyAt(tool, 'function', 'custom') ?? tool;
    const name = textAt(spec, 'name');
    const schema = unwrap(anyAt(spec, 'parameters', 'input_schema', 'inputSchema', 'parametersJsonSchema'));
    const parameters = isJsonObject(schema) ? schema : {};
    return name ? { name, description: textAt(spec, 'description') ?? '', parameters } : [];
  });
}

export interface Body extends Stamps {
  messages: LoggedMessage[];
  format: string;
  tools: ToolSpec[];
}

export function readBody({ items, wrappers }: Found, place: string, sink: Sink): Body {
  const list = createMessageList(sink);
  const inWrappers = (...keys: string[]) =>
    wrappers.map((wrapper) => anyAt(wrapper, ...keys)).findLast((value) => value !== undefined);
  const system = inWrappers(...SYSTEM_KEYS);
  const parts = objectsAt(system, 'parts').map((part) => textAt(part, 'text'));
  if (system) list.messages.push({ role: 'system', text: parts.length > 0 ? parts.join('\n') : resultText(system) });
  for (const [index, item] of items.entries()) list.add(item, `${place}, message ${index + 1}`);
  const tools = readTools(inWrappers('tools', 'functions', 'config.tools'));
  const body: Body = { messages: list.messages, format: list.format, tools };
  for (const wrapper of wrappers) stamp(body, readStamps(wrapper));
  return body;
}
