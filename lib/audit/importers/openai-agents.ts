import type { JsonObject } from '../../core/json';
import { anyAt, has, idAt, objectAt, textAt, timeAt } from './fields';
import type { Importer } from './importer';
import { createCollector } from './traces/collector';
import type { RawSpan } from './traces/span';
import { readUsage } from './usage';

const FORMAT = 'OpenAI Agents';

function readSpan(span: JsonObject): RawSpan {
  const data = objectAt(span, 'span_data');
  const type = textAt(data, 'data.sdk_span_type', 'type') ?? '';
  return {
    trace: idAt(span, 'trace_id') ?? '',
    id: idAt(span, 'id') ?? '',
    parent: idAt(span, 'parent_id'),
    name: textAt(data, 'name') ?? '',
    // A response's own span names it and no more. Its usage is on the turn around it.
    kind: type === 'function' ? 'tool' : /^(?:generation|response|turn)$/.test(type) ? 'model' : 'other',
    startedAt: timeAt(span, 'started_at'),
    endedAt: timeAt(span, 'ended_at'),
    input: anyAt(data, 'input'),
    output: anyAt(data, 'output'),
    model: textAt(data, 'model'),
    usage: readUsage(objectAt(data, 'usage', 'data.usage')),
    error: textAt(span, 'error.data.error', 'error.message'),
  };
}

/** What the OpenAI Agents SDK hands to a trace exporter. */
export const openAiAgents: Importer = {
  formats: [FORMAT],
  matches: (record) => has(record, 'span_data') || (record.object === 'trace' && has(record, 'workflow_name')),
  open(sink) {
    const collector = createCollector(FORMAT, sink);
    return {
      flush: collector.flush,
      read(record, place) {
        if (has(record, 'span_data')) collector.add(readSpan(record), place);
      },
    };
  },
};
