import { isJsonObject, type Json, type JsonObject } from '../../../core/json';
import { has, idAt, objectsAt, textAt, unwrap } from '../fields';
import type { Sink } from '../importer';
import { NO_CONTENT, type RawSpan, untracedInput } from './span';

const MESSAGE_EVENT = /^gen_ai\.(?:(system|user|assistant|tool)\.message|choice)$/;

function wholeCall(call: JsonObject, sink: Sink): Json {
  if (has(call, 'function.arguments', 'arguments', 'input')) return call;
  sink.warn(NO_CONTENT);
  const id = idAt(call, 'id') ?? '';
  return { id, name: textAt(call, 'function.name', 'name') ?? 'untraced', arguments: untracedInput(id) };
}

/** Under the older GenAI conventions each message is an event: of the span, or in a log record that names the span. */
export function messagesOfEvents(events: JsonObject[], sink: Sink): Pick<RawSpan, 'input' | 'output'> {
  const [input, output]: [Json[], Json[]] = [[], []];
  for (const event of events) {
    const [name, role] = MESSAGE_EVENT.exec(textAt(event, 'event.name') ?? '') ?? [];
    if (!name) continue;
    const content = unwrap(event['gen_ai.event.content']);
    const body = isJsonObject(content) ? content : event;
    const message = unwrap(body.message) ?? body;
    const fields = isJsonObject(message) ? message : { content: message };
    // A result that was not traced must not pass for an empty one.
    if (role === 'tool' && !has(fields, 'content')) continue;
    const calls = Array.isArray(fields.tool_calls) && {
      tool_calls: objectsAt(fields, 'tool_calls').map((call) => wholeCall(call, sink)),
    };
    (role ? input : output).push({ role: role ?? 'assistant', ...fields, ...calls });
  }
  return { ...(input.length > 0 && { input }), ...(output.length > 0 && { output }) };
}
