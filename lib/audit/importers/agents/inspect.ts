import { isJsonObject, type Json, type JsonObject } from '../../../core/json';
import { anyAt, has, idAt, objectAt, objectsAt, textAt, timeAt } from '../fields';
import { isTurn, NO_USAGE, type Sink, type Stamps } from '../importer';
import { createMessageList } from '../messages';
import { readUsage } from '../usage';
import { costAt, type Run, wholeRuns } from './steps';

const OTHER_AGENTS =
  'some tool calls are only among its events, as those of sub-agents are. They are priced, but not judged.';

function readOutcome(sample: JsonObject): string | undefined {
  const score = anyAt(Object.values(objectAt(sample, 'scores') ?? {})[0], 'value');
  if (score === 'C' || score === 1 || score === true) return 'success';
  if (has(sample, 'limit')) return `${textAt(sample, 'limit.type')} limit`;
  if (has(sample, 'error')) return 'error';
  return score === 'I' || score === 0 || score === false ? 'failure' : undefined;
}

const replyOf = (event: JsonObject) => objectAt(objectsAt(event, 'output.choices')[0], 'message');

/** Older logs give messages no id. */
const keyOf = (message: Json | undefined) => idAt(message, 'id') ?? idAt(objectsAt(message, 'tool_calls')[0], 'id');

const readBill = (event: JsonObject): Stamps => ({
  model: textAt(event, 'output.model', 'model'),
  provider: textAt(event, 'model')?.split('/')[0],
  usage: event.cache === 'read' ? NO_USAGE : readUsage(anyAt(event, 'output.usage')),
  costUsd: costAt(event, 'output.usage.total_cost'),
  startedAt: timeAt(event, 'timestamp'),
  endedAt: timeAt(event, 'completed', 'timestamp'),
});

function readSample(sample: JsonObject, log: JsonObject, place: string, sink: Sink): Run {
  const list = createMessageList(sink);
  const attached = (text: Json) =>
    (typeof text === 'string' &&
      text.startsWith('attachment://') &&
      objectAt(sample, 'attachments')?.[text.slice(13)]) ||
    text;
  const calls = objectsAt(sample, 'events').filter((event) => event.event === 'model' && has(event, 'output.usage'));
  for (const [index, message] of objectsAt(sample, 'messages').entries()) {
    const isReply = message.role === 'assistant' && message.source !== 'input';
    const at = isReply ? calls.findIndex((event) => keyOf(replyOf(event)) === keyOf(message)) : -1;
    const [event] = at < 0 ? [] : calls.splice(at, 1);
    const parts = Array.isArray(message.content) ? message.content.filter(isJsonObject) : undefined;
    const reasoning = parts?.map((part) => (part.redacted ? '' : (textAt(part, 'reasoning') ?? ''))).join('') ?? '';
    const content = parts?.filter(({ type }) => type !== 'reasoning') ?? attached(message.content ?? '');
    const stamps = event ? readBill(event) : { usage: message.source === 'input' ? NO_USAGE : undefined };
    list.add({ ...message, content, reasoning }, `${place}, message ${index + 1}`, stamps);
  }
  // What is left was asked by scorers, sub-agents and summaries.
  const last = list.messages.findLast(isTurn);
  if (last && calls.length > 0) last.sideCalls = calls.map(readBill);
  if (calls.some((event) => objectsAt(replyOf(event), 'tool_calls').length > 0)) sink.warn(OTHER_AGENTS);
  const [project, model] = [textAt(log, 'eval.task'), textAt(log, 'eval.model')];
  return {
    id: `${project}/${idAt(sample, 'id')}${Number(sample.epoch) > 1 ? `/${sample.epoch}` : ''}`,
    project,
    model,
    messages: list.messages,
    outcome: readOutcome(sample),
    usage: readUsage(objectAt(sample, 'model_usage')?.[model ?? '']),
    startedAt: timeAt(sample, 'started_at') ?? timeAt(log, 'eval.created'),
  };
}

export const inspect = wholeRuns(
  'Inspect',
  (record) => has(record, 'eval.task'),
  (log, place, sink) => objectsAt(log, 'samples').map((sample) => readSample(sample, log, place, sink)),
);
