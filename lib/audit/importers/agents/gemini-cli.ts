import type { Json, JsonObject } from '../../../core/json';
import { anyAt, has, idAt, numberAt, objectAt, objectsAt, resultText, textAt, timeAt } from '../fields';
import type { LoggedMessage } from '../importer';
import { readUsage } from '../usage';
import { gatheredRuns, stepMessages, type Work } from './steps';

const KIND = /^(?:user|gemini|info|error|warning)$/;

const FAILED_COMMAND = /^Exit Code: [1-9]/m;
const WORKSPACE = /Workspace Directories:\*\*\n +- (.+)/;

const isHeader = (record: JsonObject) => has(record, 'sessionId') && has(record, 'projectHash');
const partsOf = (content: Json | undefined) => [content ?? []].flat();
const textOf = (content: Json | undefined) =>
  partsOf(content)
    .map((part) => (typeof part === 'string' ? part : anyAt(part, 'thought') ? '' : (textAt(part, 'text') ?? '')))
    .join('');

function readWork(call: JsonObject): Work {
  const response = partsOf(call.result)
    .map((part) => objectAt(part, 'functionResponse.response'))
    .find(Boolean);
  const result = anyAt(response, 'error', 'output') ?? response ?? anyAt(call, 'result', 'resultDisplay');
  const hasFailed = call.name === 'run_shell_command' && FAILED_COMMAND.test(resultText(result));
  return {
    id: idAt(call, 'id') ?? '',
    name: textAt(call, 'name') ?? '',
    input: call.args,
    result: result === undefined ? undefined : resultText(result),
    isError: hasFailed || call.status === 'error' || call.status === 'cancelled' || has(response, 'error'),
    endedAt: timeAt(call, 'timestamp'),
  };
}

function readMessage(message: JsonObject): LoggedMessage[] {
  const [text, endedAt] = [textOf(message.content), timeAt(message, 'timestamp')];
  if (message.type !== 'gemini') return message.type === 'user' && text ? [{ role: 'user', text, endedAt }] : [];
  const count = (kind: string) => numberAt(message, `tokens.${kind}`) ?? 0;
  const usage = readUsage({
    input: count('input') + count('tool'),
    output: count('output') + count('thoughts'),
    cached: count('cached'),
  });
  const reasoning = objectsAt(message, 'thoughts')
    .map((thought) => textAt(thought, 'description'))
    .join('\n');
  const turn = { text, reasoning, endedAt, usage, model: textAt(message, 'model'), replyId: idAt(message, 'id') };
  return stepMessages(turn, objectsAt(message, 'toolCalls').map(readWork));
}

/** A session as one object, or as lines in which a message is written again whenever it grows. */
export const geminiCli = gatheredRuns(
  'Gemini CLI',
  (record) =>
    isHeader(record) ||
    has(record, '$set', '$patch', '$rewindTo') ||
    (has(record, 'sessionId') && objectsAt(record, 'messages').some(({ type }) => type === 'gemini')) ||
    (KIND.test(textAt(record, 'type') ?? '') &&
      has(record, 'timestamp') &&
      has(record, 'id', 'messageId') &&
      has(record, 'content', 'messageId')),
  (record, first) => has(record, 'sessionId') && record.sessionId !== first.sessionId,
  (records) => {
    const latest = new Map<Json, JsonObject>();
    for (const record of records) {
      const messages = has(record, 'type')
        ? [record]
        : objectsAt(record, 'messages', '$set.messages', '$patch.updates');
      for (const message of messages)
        latest.set(message.id ?? message, { ...latest.get(message.id ?? message), ...message });
    }
    const messages = [...latest.values()].flatMap(readMessage);
    return { id: idAt(records[0], 'sessionId'), project: WORKSPACE.exec(messages[0]?.text ?? '')?.[1], messages };
  },
);
