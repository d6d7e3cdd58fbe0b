import type { JsonObject } from '../../core/json';
import { MEGABYTE } from '../../core/limits';
import { sumOf } from '../../core/sum';
import { type Body, findMessages, findReply, REPLY_KEYS, REQUEST_KEYS, readBody } from './bodies';
import { createChains, isSame, lastTurnIn } from './chains';
import { idAt, textAt } from './fields';
import type { Importer, LoggedConversation, LoggedMessage } from './importer';
import { createMessageList, DIALECTS, isMessage, stamp } from './messages';

const sides = (record: JsonObject) => [findMessages(record, REQUEST_KEYS), findReply(record, REPLY_KEYS)] as const;

const ID_KEYS = ['id', 'run_id', 'runId', 'instance_id', 'task_id', 'session_id', 'sessionId', 'thread_id'];
/** A run is over once this much of the log has gone by without its next request. */
const PATIENCE = 16 * MEGABYTE;
/** What a message takes in memory besides its text. */
const OVERHEAD = 200;

interface Held {
  run: LoggedConversation;
  /** How far into the log it could still be extended. */
  until: number;
  forget?(): void;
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
    /** A proxy logs each request of a run, so runs are held, in the order that they began, while they may go on. */
    const held = new Set<Held>();
    const chains = createChains<Held>();
    let passed = 0;

    function release(now: number): void {
      for (const each of held) {
        if (each.until > now) return;
        held.delete(each);
        each.forget?.();
        sink.run(each.run);
      }
    }

    return {
      flush: () => release(Infinity),
      read(record, place) {
        const [request, reply] = sides(record).map((found) => found && readBody(found, place, sink));
        const { format = '', tools } = request ?? reply ?? {};
        const asked = request?.messages ?? [];
        const messages = reply ? joined(asked, reply) : asked;
        const labels = { id: idAt(record, ...ID_KEYS), model: request?.model ?? reply?.model, format, tools };
        const entry: Held = (reply && chains.take(asked)) ?? { run: { ...labels, messages: [] }, until: 0 };
        const { run } = entry;
        // A first request has only plain text, which tells no maker from another.
        run.format = format;
        run.outcome = textAt(record, 'outcome') ?? run.outcome;
        const known = run.messages.length && run.messages.length + lastTurnIn(asked) - lastTurnIn(run.messages);
        for (const message of messages.slice(known)) run.messages.push(message);
        passed += sumOf(messages, ({ text }) => text.length + OVERHEAD);
        entry.until = passed + (reply ? PATIENCE : 0);
        entry.forget = reply && chains.leave(messages, entry);
        held.add(entry);
        release(passed);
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
