import type { JsonObject } from '../../core/json';
import { type Body, findMessages, findReply, REPLY_KEYS, REQUEST_KEYS, readBody } from './bodies';
import { idAt, textAt } from './fields';
import type { Importer, LoggedConversation, LoggedMessage } from './importer';
import { createMessageList, DIALECTS, isMessage, stamp } from './messages';

const sides = (record: JsonObject) => [findMessages(record, REQUEST_KEYS), findReply(record, REPLY_KEYS)] as const;

function isSame(one: LoggedMessage, other: LoggedMessage | undefined): boolean {
  const callsOf = (message: LoggedMessage) =>
    message.role === 'assistant' ? message.calls.map(({ id }) => id).join() : '';
  return one.role === other?.role && one.text === other.text && callsOf(one) === callsOf(other);
}

/** Some frameworks' replies repeat the request, or the steps that it already holds. */
function joined(asked: LoggedMessage[], reply: Body): LoggedMessage[] {
  const replied = reply.messages.filter(({ role }) => role !== 'system');
  const [first] = replied;
  const turns = replied.filter(({ role }) => role === 'assistant');
  if (turns.length === 1 && turns[0]) stamp(turns[0], { usage: reply.usage, model: reply.model });
  const overlap = first && replied.length > 1 ? asked.findIndex((message) => isSame(message, first)) : -1;
  return [...(overlap < 0 ? asked : asked.slice(0, overlap)), ...replied];
}

/** A record that holds a whole conversation: `{ messages }`, a request body, or a request with its response. */
export const conversations: Importer = {
  formats: DIALECTS.map(({ name }) => name).reverse(),
  matches: (record) => sides(record).some(Boolean),
  open(sink) {
    /** A proxy logs each request of a run, so a run is held until the next record is seen not to extend it. */
    let held: LoggedConversation | undefined;
    function flush(): void {
      if (held) sink.run(held);
      held = undefined;
    }
    return {
      flush,
      read(record, place) {
        const [request, reply] = sides(record).map((found) => found && readBody(found, place, sink));
        const { format = '', tools } = request ?? reply ?? {};
        const asked = request?.messages ?? [];
        const messages = reply ? joined(asked, reply) : asked;
        if (reply && held?.messages.every((message, index) => isSame(message, asked[index]))) {
          held.messages = [...held.messages, ...messages.slice(held.messages.length)];
          return;
        }
        flush();
        const id = idAt(
          record,
          'id',
          'run_id',
          'runId',
          'instance_id',
          'task_id',
          'session_id',
          'sessionId',
          'thread_id',
        );
        held = {
          id,
          format,
          outcome: textAt(record, 'outcome'),
          model: request?.model ?? reply?.model,
          messages,
          tools,
        };
        if (!reply) flush();
      },
    };
  },
};

/** Records that are messages themselves: a bare list, or one message a line. */
export const looseMessages: Importer = {
  formats: [],
  matches: isMessage,
  open(sink) {
    let list = createMessageList(sink);
    function flush(): void {
      if (list.messages.length > 0) sink.run({ format: list.format, messages: list.messages });
      list = createMessageList(sink);
    }
    return { read: (record, place) => list.add(record, place), endList: flush, flush };
  },
};
