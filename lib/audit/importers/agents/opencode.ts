import type { Json, JsonObject } from '../../../core/json';
import type { Usage } from '../../../core/money';
import { anyAt, has, idAt, numberAt, objectAt, objectsAt, resultText, textAt, timeAt } from '../fields';
import type { LoggedMessage } from '../importer';
import { reportUnread } from '../messages';
import { typeOf } from '../messages/dialect';
import { costAt, gatheredRuns, stepMessages, type Work } from './steps';

const KNOWN_PART = /^(?:text|reasoning|tool|step-start|step-finish|snapshot|patch|compaction)$/;

/** Its input leaves out the cache. Only some versions leave the reasoning out of the output, which the total shows. */
function readTokens(tokens: Json | undefined): Usage | undefined {
  const count = (path: string) => numberAt(tokens, path) ?? 0;
  const [cacheRead, cacheWrite] = [count('cache.read'), count('cache.write')];
  const input = count('input') + cacheRead + cacheWrite;
  const isReasoningBeside = count('total') > input + count('output') || count('reasoning') > count('output');
  const output = count('output') + (isReasoningBeside ? count('reasoning') : 0);
  return input > 0 ? { input, output, cacheRead, cacheWrite } : undefined;
}

function readWork(part: JsonObject): Work {
  const result = anyAt(part, 'state.error', 'state.output');
  return {
    id: idAt(part, 'callID') ?? '',
    name: textAt(part, 'tool') ?? '',
    input: anyAt(part, 'state.input'),
    result: result === undefined ? undefined : resultText(result),
    isError: has(part, 'state.error') || Boolean(numberAt(part, 'state.metadata.exit')),
    endedAt: timeAt(part, 'state.time.end'),
  };
}

const textOf = (parts: JsonObject[], type: string) =>
  parts.flatMap((part) => (part.type === type && textAt(part, 'text')) || []).join('\n');

/** One message may hold several steps, each of which ends with its bill. */
function readMessage(info: JsonObject | undefined, parts: JsonObject[]): LoggedMessage[] {
  const startedAt = timeAt(info, 'time.created');
  if (info?.role === 'user') return [{ role: 'user', text: textOf(parts, 'text'), endedAt: startedAt }];
  const steps: JsonObject[][] = [];
  for (const part of parts) if (part.type === 'step-start' || !steps.at(-1)?.push(part)) steps.push([part]);
  return steps.flatMap((step, index) => {
    const bill = step.find((part) => has(part, 'tokens')) ?? (index === steps.length - 1 ? info : undefined);
    const works = step.filter(({ type }) => type === 'tool');
    const turn = {
      text: textOf(step, 'text'),
      reasoning: textOf(step, 'reasoning'),
      model: textAt(info, 'modelID'),
      provider: textAt(info, 'providerID'),
      usage: readTokens(bill?.tokens),
      costUsd: costAt(bill, 'cost'),
      // A fork gives its copies new ids, and keeps their times.
      replyId: startedAt ? `OpenCode ${startedAt} ${index}` : idAt(bill, 'id'),
      startedAt: index === 0 ? startedAt : undefined,
      endedAt: timeAt(works[0], 'state.time.start') ?? timeAt(info, 'time.completed'),
    };
    return turn.text || turn.usage || works.length > 0 ? stepMessages(turn, works.map(readWork)) : [];
  });
}

const isMessage = (record: JsonObject) => has(record, 'info.role') && has(record, 'parts');
const isExport = (record: JsonObject) => objectsAt(record, 'messages').some(isMessage);

/** What `opencode export` writes, the list of messages that its server gives, or the lines of `run --format json`. */
export const openCode = gatheredRuns(
  'OpenCode',
  (record) => isExport(record) || isMessage(record) || has(record, 'part.messageID'),
  (record, first) => isExport(record) || record.sessionID !== first.sessionID,
  (records, sink) => {
    const [first] = records;
    const messages = records.flatMap((record) => (isExport(record) ? objectsAt(record, 'messages') : [record]));
    const printed = records.flatMap((record) => [objectAt(record, 'part') ?? {}]);
    for (const part of messages.flatMap((message) => objectsAt(message, 'parts'))) {
      if (!KNOWN_PART.test(typeOf(part))) reportUnread(typeOf(part), `part ${idAt(part, 'id')}`, sink);
    }
    const read = messages.flatMap((message) => readMessage(objectAt(message, 'info'), objectsAt(message, 'parts')));
    return {
      id: idAt(first, 'sessionID', 'info.sessionID', 'info.id'),
      project: textAt(first, 'info.directory'),
      startedAt: timeAt(first, 'timestamp'),
      messages: [...read, ...readMessage(undefined, printed)],
    };
  },
);
