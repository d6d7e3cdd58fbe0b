import { inspect } from 'node:util';
import { otlp, span } from './formats';
import { healthyRun } from './logs';

const CHAT = { 'gen_ai.operation.name': 'chat' };
export const chat = healthyRun().messages;

export const asAttributes = (messages, end) => ({
  ...CHAT,
  'input.value': JSON.stringify({ messages: messages.slice(0, end) }),
  'output.value': JSON.stringify(messages[end]),
});

export const printed = (id, attributes) =>
  inspect({ resource: {}, traceId: 't', id, timestamp: 1.77e15, attributes }, { depth: 3 });

const typed = (value) =>
  Array.isArray(value)
    ? { arrayValue: { values: value.map(typed) } }
    : typeof value === 'object' && value
      ? { kvlistValue: { values: Object.entries(value).map(([key, each]) => ({ key, value: typed(each) })) } }
      : { stringValue: value };

export function logRecords(messages) {
  const records = [1, 3].flatMap((end) =>
    messages.slice(0, end + 1).map(({ role, ...body }, index) => ({
      ...{ traceId: 't', spanId: `s${end}`, timeUnixNano: `177000001${end}000000000` },
      eventName: index === end ? 'gen_ai.choice' : `gen_ai.${role}.message`,
      body: typed(index === end ? { message: body } : body),
    })),
  );
  return { resourceLogs: [{ scopeLogs: [{ logRecords: records }] }] };
}
export const bareSpans = otlp(
  ...[1, 3].map((end) => span(`s${end}`, end, { ...CHAT, 'gen_ai.usage.input_tokens': '90' })),
);

const at = (ms) => `2026-03-01T02:00:00.00${ms}Z`;
const made = (id, parent_id, from, to, span_data) => ({
  trace_id: 't',
  id,
  parent_id,
  started_at: at(from),
  ended_at: at(to),
  span_data,
});
const turn = { type: 'custom', data: { sdk_span_type: 'turn', usage: { input_tokens: 90, output_tokens: 4 } } };
export const agentsTrace = [
  { object: 'trace', id: 't', workflow_name: 'Desk' },
  made('r1', 't1', 0, 2, { type: 'response' }),
  made('f', 't1', 3, 3, { type: 'function', name: 'track', input: '{"id":"P-7"}', output: 'At the Leeds depot' }),
  made('t1', null, 0, 3, turn),
  made('r2', null, 3, 6, { type: 'response' }),
];
