import type { JsonObject } from '../../core/json';
import { anyAt, idAt, numberAt, objectAt, objectsAt, textAt, timeAt, unwrap } from './fields';
import type { Importer } from './importer';
import { spanOfAttributes } from './traces/attributes';
import { createCollector } from './traces/collector';
import type { RawSpan } from './traces/span';
import { readUsage } from './usage';

const FORMAT = 'Langfuse';
const KINDS: Record<string, RawSpan['kind']> = { GENERATION: 'model', TOOL: 'tool' };

function readSpan(observation: JsonObject, trace: string): RawSpan {
  const metadata = unwrap(observation.metadata);
  // What came in over OpenTelemetry keeps its attributes, which know a tool that Langfuse took for a plain span.
  const sent = spanOfAttributes(
    objectAt({ attributes: unwrap(anyAt(metadata, 'attributes')) ?? null }, 'attributes') ?? {},
  );
  const kind = sent.kind === 'tool' ? 'tool' : (KINDS[textAt(observation, 'type')?.toUpperCase() ?? ''] ?? 'other');
  return {
    trace,
    kind,
    id: idAt(observation, 'id') ?? '',
    parent: idAt(observation, 'parentObservationId', 'parent_observation_id'),
    name: sent.name ?? textAt(observation, 'name') ?? '',
    startedAt: timeAt(observation, 'startTime', 'start_time'),
    endedAt: timeAt(observation, 'endTime', 'end_time'),
    input: anyAt(observation, 'input') ?? sent.input,
    output: anyAt(observation, 'output') ?? sent.output,
    tools: sent.tools ?? anyAt(metadata, 'tools'),
    model: textAt(observation, 'model', 'provided_model_name'),
    provider: sent.provider ?? textAt(metadata, 'ls_provider'),
    replyId: sent.replyId,
    usage: readUsage(objectAt(observation, 'usageDetails', 'usage_details')) ?? readUsage(observation.usage),
    costUsd: numberAt(observation, 'costDetails.total', 'cost_details.total', 'calculatedTotalCost') || undefined,
    callId: sent.callId,
    error:
      observation.level === 'ERROR' ? (textAt(observation, 'statusMessage', 'status_message') ?? 'Error') : undefined,
  };
}

const traceOf = (observation: JsonObject) => idAt(observation, 'traceId', 'trace_id');

/** A trace with its observations, as the page downloads it and the API returns it, or observations one by one. */
export const langfuse: Importer = {
  formats: [FORMAT],
  matches: (record) =>
    objectsAt(record, 'observations', 'trace.observations').length > 0 ||
    (traceOf(record) !== undefined && /^[A-Z]+$/.test(textAt(record, 'type') ?? '')),
  open(sink) {
    const collector = createCollector(FORMAT, sink);
    return {
      flush: collector.flush,
      read(record, place) {
        const observations = objectsAt(record, 'observations', 'trace.observations');
        const [first] = observations;
        if (!first) return collector.add(readSpan(record, traceOf(record) ?? place), place);
        const trace = idAt(record, 'trace.id', 'id') ?? traceOf(first) ?? place;
        for (const observation of observations) collector.add(readSpan(observation, trace), place);
        collector.finish(trace);
      },
    };
  },
};
