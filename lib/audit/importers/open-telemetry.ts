import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { anyAt, has, idAt, numberAt, objectAt, objectsAt, textAt, timeAt, unwrap } from './fields';
import type { Importer, Sink } from './importer';
import { spanOfAttributes } from './traces/attributes';
import { createCollector } from './traces/collector';
import { messagesOfEvents } from './traces/message-events';
import type { RawSpan } from './traces/span';

const FORMAT = 'OpenTelemetry';
const SPAN_ID = ['spanId', 'span_id', 'spanID', 'context.span_id', '_spanContext.spanId', 'spanContext.spanId'];
const TRACE_ID = ['traceId', 'trace_id', 'traceID', 'context.trace_id', '_spanContext.traceId', 'spanContext.traceId'];
const PARENT_ID = ['parentSpanId', 'parent_span_id', 'parent_id', 'parentId', 'parentSpanContext.spanId'];
/** The lists that hold spans, or hold lists that do: OTLP in both spellings, Tempo and Jaeger. */
const LISTS = [
  ...['resourceSpans', 'resource_spans', 'batches', 'trace.resourceSpans'],
  ...['scopeSpans', 'scope_spans', 'instrumentationLibrarySpans', 'spans'],
  ...['resourceLogs', 'scopeLogs', 'logRecords'],
];
const LOGGED_AT = ['timeUnixNano', 'timestamp', 'observedTimeUnixNano', 'observed_timestamp'];

const USUAL_ATTRIBUTE_LIMIT = 128;
const NO_SPANS = 'some log records come without their spans, which hold the usage and the model. Put both in one file.';
const DROPPED =
  'the tracer dropped attributes of some model calls, so their tokens may be estimates. Raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT.';

const isLogRecord = (record: JsonObject) =>
  has(record, 'timeUnixNano', 'observedTimeUnixNano', 'observed_timestamp') ||
  (Object.hasOwn(record, 'severityNumber') && has(record, 'instrumentationScope'));

/** OTLP wraps every value in an object that names its type. */
function plainValue(value: Json | undefined): Json {
  if (!isJsonObject(value)) return value ?? null;
  if (has(value, 'arrayValue', 'array_value'))
    return objectsAt(value, 'arrayValue.values', 'array_value.values').map(plainValue);
  if (has(value, 'kvlistValue')) return readAttributes(anyAt(value, 'kvlistValue.values'));
  return Object.values(value)[0] ?? null;
}

function readAttributes(given: Json | undefined): JsonObject {
  if (!Array.isArray(given)) return isJsonObject(given) ? given : {};
  return Object.fromEntries(given.filter(isJsonObject).map(({ key, value }) => [String(key), plainValue(value)]));
}

function readSpan(span: JsonObject, sink: Sink): RawSpan {
  const own = readAttributes(anyAt(span, 'attributes', 'tags'));
  const events = objectsAt(span, 'events', 'logs').map(
    (event): JsonObject => ({
      'event.name': event.name ?? null,
      ...readAttributes(anyAt(event, 'attributes', 'fields')),
    }),
  );
  const details = events.filter((event) => /^gen_ai\.(?:client|content)\./.test(textAt(event, 'event.name') ?? ''));
  const kind = textAt(span, 'span_kind');
  // Not every exporter says how many attributes were dropped.
  const isCut = Boolean(numberAt(span, 'droppedAttributesCount')) || Object.keys(own).length >= USUAL_ATTRIBUTE_LIMIT;
  const read = spanOfAttributes(
    Object.assign(kind ? { 'openinference.span.kind': kind } : {}, own, ...details.slice(0, 2)),
    isCut,
  );
  if (isCut && read.kind === 'model' && !read.usage) sink.warn(DROPPED);
  const startedAt = timeAt(span, 'startTimeUnixNano', 'start_time_unix_nano', 'startTime', 'start_time', 'timestamp');
  const lasted = (numberAt(span, 'duration') ?? 0) / 1000;
  const status = idAt(span, 'status.code', 'status.status_code', 'status_code') ?? idAt(own, 'otel.status_code') ?? '';
  const inAttribute = [unwrap(own.events) ?? []].flat().filter(isJsonObject);
  return {
    ...read,
    ...(read.kind === 'model' && messagesOfEvents([...events, ...inAttribute], sink)),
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
  return isSpan || isLogRecord(record) ? [record] : objectsAt(record, ...LISTS).flatMap(spansIn);
}

/** The log records that name one span, as a span that has them for its events. */
function createEventLog() {
  const spans = new Map<string, { span: JsonObject; events: Json[]; place: string }>();
  return {
    spans,
    /** Whether the record was of a model call. */
    add(record: JsonObject, place: string): boolean {
      const own = readAttributes(record.attributes);
      const name = textAt(record, 'eventName', 'event_name') ?? textAt(own, 'event.name');
      const [traceId, spanId] = [idAt(record, ...TRACE_ID), idAt(record, ...SPAN_ID)];
      if (!name?.startsWith('gen_ai.') || !traceId || !spanId) return false;
      const body = has(record, 'body.kvlistValue', 'body.stringValue') ? plainValue(record.body) : record.body;
      const events: Json[] = [];
      const timestamp = timeAt(record, ...LOGGED_AT) ?? null;
      const span = { traceId, spanId, timestamp, events, attributes: { 'gen_ai.operation.name': 'chat' } };
      const entry = spans.get(traceId + spanId) ?? { span, events, place };
      spans.set(traceId + spanId, entry);
      entry.events.push({ name, attributes: { 'gen_ai.event.content': body ?? null, ...own } });
      return true;
    },
  };
}

export const openTelemetry: Importer = {
  formats: [FORMAT],
  matches: (record) => spansIn(record).length > 0 && !has(record, 'messages'),
  open(sink) {
    const collector = createCollector(FORMAT, sink);
    const eventLog = createEventLog();
    return {
      owns: (record) => has(record, ...LISTS),
      read(record, place) {
        for (const each of spansIn(record)) {
          if (!isLogRecord(each)) collector.add(readSpan(each, sink), place);
          else if (!eventLog.add(each, place)) sink.leftOut('a log record that belongs to no model call');
        }
      },
      flush() {
        for (const { span, place } of eventLog.spans.values()) {
          if (!collector.has(idAt(span, 'traceId') ?? '')) sink.warn(NO_SPANS);
          collector.add(readSpan(span, sink), place);
        }
        collector.flush();
      },
    };
  },
};
