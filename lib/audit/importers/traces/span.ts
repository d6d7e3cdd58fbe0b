import { type Json, stringifyJson } from '../../../core/json';
import type { ToolSpec } from '../../../core/tool';
import { findMessages, findReply, REQUEST_KEYS, readBody, readTools } from '../bodies';
import { anyAt, has, idAt, resultText, textAt, unwrap } from '../fields';
import type { LoggedMessage, Sink, Stamps } from '../importer';
import { isMessage, stamp } from '../messages';

interface Placed extends Stamps {
  id: string;
  parent?: string;
  name: string;
  kind: 'model' | 'tool' | 'other';
  callId?: string;
  error?: string;
}

/** One timed piece of work, as any tracer records it. */
export interface RawSpan extends Placed {
  trace: string;
  input?: Json;
  output?: Json;
  tools?: Json;
}

/** A span with its content read, and the rest of its record let go. */
export interface Span extends Placed {
  asked: LoggedMessage[];
  replied: LoggedMessage[];
  tools: ToolSpec[];
  /** A tool's arguments and result. */
  input?: string;
  output?: string;
}

export const NO_CONTENT =
  "some calls were traced without their content, so no loop can be seen in them. Switch on the tracer's capture of content; " +
  'if it sends messages as log records, put those in one file with the spans.';

/** Arguments that were not traced must not pass for the same call again. */
export const untracedInput = (id: string) => stringifyJson({ untraced: id });

/** JSON that was cut short is no prompt and no reply. */
function ifWhole(value: Json | undefined, sink: Sink): Json | undefined {
  if (typeof value !== 'string' || !/^(?:\[\{"|\{"(?:model|messages|system|prompt|id)":)/.test(value)) return value;
  sink.leftOut('a request or reply that the tracer cut short');
  return undefined;
}

/** A reply that was traced without its role. */
function asReply(output: Json | undefined): Json | undefined {
  if (typeof output === 'string') return output ? { role: 'assistant', content: output } : undefined;
  if (Array.isArray(output) && output.length > 0) {
    const areCalls = output.every((item) => has(item, 'function', 'toolName', 'args', 'arguments'));
    return areCalls ? { role: 'assistant', tool_calls: output } : { role: 'assistant', content: output };
  }
  const content = anyAt(output, 'content', 'text', 'completion');
  const calls = anyAt(output, 'tool_calls', 'toolCalls');
  return (content ?? calls) && { role: 'assistant', content: content ?? null, tool_calls: calls ?? null };
}

function readExchange(span: Span, input: Json | undefined, output: Json | undefined, place: string, sink: Sink): void {
  const prompt = typeof input === 'string' ? input : textAt(input, 'prompt', 'input', 'contents');
  const request = findMessages(input, REQUEST_KEYS) ?? findMessages(prompt && { role: 'user', content: prompt }, []);
  const reply = findReply(output) ?? (span.kind === 'model' ? findReply(asReply(output)) : undefined);
  // Some tracers append the tools' definitions to the messages.
  const isDefinition = (item: Json) => has(item, 'content.function.name') && textAt(item, 'role') === 'tool';
  const definitions = request?.items.filter(isDefinition).map((item) => anyAt(item, 'content') ?? null);
  if (request) request.items = request.items.filter((item) => !isDefinition(item));
  const [asked, replied] = [request, reply].map((found) => found && readBody(found, place, sink));
  span.asked = asked?.messages ?? [];
  span.replied = replied?.messages ?? [];
  span.tools = [span.tools, readTools(definitions), asked?.tools, replied?.tools].find((tools) => tools?.length) ?? [];
  const turn = span.replied.findLast(({ role }) => role === 'assistant');
  stamp(span, {
    usage: span.usage ?? turn?.usage ?? replied?.usage,
    model: span.model ?? replied?.model ?? turn?.model ?? asked?.model,
  });
}

function readToolWork(span: Span, input: Json | undefined, output: Json | undefined): void {
  const inner = anyAt(output, 'output') ?? output;
  const message = isMessage(inner) || has(inner, 'tool_call_id') ? (anyAt(inner, 'kwargs') ?? inner) : undefined;
  span.callId ??= idAt(message, 'tool_call_id');
  span.input = input === undefined ? undefined : stringifyJson(typeof input === 'object' ? input : { input });
  span.output = output === undefined || output === null ? span.error : resultText(anyAt(message, 'content') ?? inner);
  if (textAt(message, 'status') === 'error') span.error ??= span.output;
}

export function readSpan({ input, output, tools, trace: _trace, ...placed }: RawSpan, place: string, sink: Sink): Span {
  const span: Span = { ...placed, asked: [], replied: [], tools: readTools(tools) };
  if (span.kind === 'tool') readToolWork(span, unwrap(input), unwrap(output));
  else if (span.kind === 'model' || !span.parent) {
    readExchange(span, ifWhole(unwrap(input), sink), ifWhole(unwrap(output), sink), `${place}, span ${span.id}`, sink);
  }
  return span;
}
