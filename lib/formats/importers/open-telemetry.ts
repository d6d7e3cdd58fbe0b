import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { anyAt, has, idAt, numberAt, objectAt, objectsAt, textAt, timeAt, unwrap } from './fields';
import type { Importer } from './importer';
import { spanOfAttributes } from './traces/attributes';
import { createCollector } from './traces/collector';
import type { RawSpan } from './traces/span';

const FORMAT = 'OpenTelemetry';
const SPAN_ID = ['spanId', 'span_id', 'spanID', 'context.span_id', '_spanContext.spanId', 'spanContext.spanId'];
const TRACE_ID = ['traceId', 'trace_id', 'traceID', 'context.trace_id', '_spanContext.traceId', 'spanContext.traceId'];
const PARENT_ID = ['parentSpanId', 'parent_span_id', 'parent_id', 'parentId', 'parentSpanContext.spanId'];
/** The lists that hold spans, or hold lists that do: OTLP in both spellings, Tempo and Jaeger. */
const LISTS = [
  ...['resourceSpans', 'resource_spans', 'batches', 'trace.resourceSpans'],
  ...['scopeSpans', 'scope_spans', 'instrumentationLibrarySpans', 'spans'],
];
const MESSAGE_EVENT = /^gen_ai\.(?:(system|user|assistant|tool)\.message|choice)$/;

/** OTLP wraps every value in an object that names its type. */
function plainValue(value: Json | undefined): Json {
  if (!isJsonObject(value)) return value ?? null;
  if (has(value, 'arrayValue', 'array_value'))
    return objectsAt(value, 'arrayValue.values', 'array_value.values').map(plainValue);
  if (has(value, 'kvlistValue')) return attributesOf(anyAt(value, 'kvlistValue.values'));
  return Object.values(value)[0] ?? null;
}

function attributesOf(given: Json | undefined): JsonObject {
  if (!Array.isArray(given)) return isJsonObject(given) ? given : {};
  return Object.fromEntries(given.filter(isJsonObject).map(({ key, value }) => [String(key), plainValue(value)]));
}

/** Under the older conventions each message is an event of the span. */
function messagesOfEvents(events: JsonObject[]): Pick<RawSpan, 'input' | 'output'> {
  const [input, output]: [Json[], Json[]] = [[], []];
  for (const event of events) {
    const [name, role] = MESSAGE_EVENT.exec(textAt(event, 'event.name') ?? '') ?? [];
    if (!name) continue;
    const content = unwrap(event['gen_ai.event.content']);
    const body = isJsonObject(content) ? content : event;
    const message = unwrap(body.message) ?? body;
    const fields = isJsonObject(message) ? message : { content: message };
    (role ? input : output).push({ role: role ?? 'assistant', ...fields });
  }
  return { ...(input.length > 0 && { input }), ...(output.length > 0 && { output }) };
}

function spanOf(span: JsonObject): RawSpan {
  const own = attributesOf(anyAt(span, 'attributes', 'tags'));
  const events = objectsAt(span, 'events', 'logs').map(
    (event): JsonObject => ({
      'event.name': event.name ?? null,
      ...attributesOf(anyAt(event, 'attributes', 'fields')),
    }),
  );
  const details = events.filter((event) => /^gen_ai\.(?:client|content)\./.test(textAt(event, 'event.name') ?? ''));
  const kind = textAt(span, 'span_kind');
  const read = spanOfAttributes(
    Object.assign(kind ? { 'openinference.span.kind': kind } : {}, own, ...details.slice(0, 2)),
  );
  const startedAt = timeAt(span, 'startTimeUnixNano', 'start_time_unix_nano', 'startTime', 'start_time', 'timestamp');
  const lasted = (numberAt(span, 'duration') ?? 0) / 1000;
  const status = idAt(span, 'status.code', 'status.status_code', 'status_code') ?? idAt(own, 'otel.status_code') ?? '';
  const inAttribute = [unwrap(own.events) ?? []].flat().filter(isJsonObject);
  return {
    ...read,
    ...(read.kind === 'model' && messagesOfEvents([...events, ...inAttribute])),
    trace: idAt(span, ...TRACE_ID) ?? '',
    id: idAt(span, ...SPAN_ID, 'id') ?? '',
    parent: idAt(span, ...PARENT_ID) ?? idAt(objectsAt(span, 'references')[0], 'spanID'),
    name: read.name ?? textAt(span, 'name', 'operationName') ?? '',
    startedAt,
    endedAt:
      timeAt(span, 'endTimeUnixNano', 'end_time_unix_nano', 'endTime', 'end_time') ?? (startedAt && startedAt + lasted),
    error: /^2$|ERROR/i.test(status) ? (textAt(span, 'status.message', 'status.description') ?? 'Error') : undefined,
  };
}

function spansIn(record: JsonObject): JsonObject[] {
  const isSpan = has(record, ...TRACE_ID) && (has(record, ...SPAN_ID) || objectAt(record, 'attributes') !== undefined);
  return isSpan ? [record] : objectsAt(record, ...LISTS).flatMap(spansIn);
}

export const openTelemetry: Importer = {
  formats: [FORMAT],
  matches: (record) => spansIn(record).length > 0 && !has(record, 'messages'),
  open(sink) {
    const collector = createCollector(FORMAT, sink);
    return {
      flush: collector.flush,
      owns: (record) => has(record, ...LISTS),
      read(record, place) {
        for (const span of spansIn(record)) collector.add(spanOf(span), place);
      },
    };
  },
};
