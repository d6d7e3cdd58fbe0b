import type { JsonObject } from '../../core/json';
import { MEGABYTE } from '../../core/limits';
import { sumOf } from '../../core/sum';
import { type Body, findMessages, findReply, REPLY_KEYS, REQUEST_KEYS, readBody } from './bodies';
import { idAt, textAt, timeAt } from './fields';
import type { Importer, LoggedConversation, LoggedMessage } from './importer';
import { createMessageList, DIALECTS, isMessage, stamp } from './messages';

/** The most runs to compare a request with. Few runs ever share a last turn. */
const MOST_ALIKE = 64;

const callsOf = (message: LoggedMessage | undefined) =>
  message?.role === 'assistant' ? message.calls.map(({ id }) => id).join('') : '';

function isSame(one: LoggedMessage, other: LoggedMessage | undefined): boolean {
  return one.role === other?.role && one.text === other.text && callsOf(one) === callsOf(other);
}

const lastTurnIn = (messages: readonly LoggedMessage[]) => messages.findLastIndex(({ role }) => role === 'assistant');

const callsLastMade = (messages: readonly LoggedMessage[]) => callsOf(messages[lastTurnIn(messages)]);

/** Tells conversations apart by their last turn, without reading the whole. */
function lastTurnKey(messages: readonly LoggedMessage[]): string {
  const [task, turn] = [messages.find(({ role }) => role === 'user'), messages[lastTurnIn(messages)]];
  return turn ? callsOf(turn) || `${turn.text.slice(0, 200)}\n${task?.text.slice(0, 200)}` : '';
}

/** Matches requests to runs when several are mixed in a log: each request starts with the one before and its reply. */
export function createChains<Run>() {
  type End = { messages: readonly LoggedMessage[]; run: Run };
  const ends = new Map<string, End[]>();

  function forget(key: string, end: End | undefined): void {
    const others = ends.get(key)?.filter((each) => each !== end) ?? [];
    if (others.length > 0) ends.set(key, others);
    else ends.delete(key);
  }

  return {
    /** Records that a run now ends with these messages. Returns a function that forgets it. */
    leave(messages: readonly LoggedMessage[], run: Run): () => void {
      const [key, end] = [lastTurnKey(messages), { messages, run }];
      if (key) ends.set(key, [...(ends.get(key) ?? []), end].slice(-MOST_ALIKE));
      return () => forget(key, end);
    },
    /** The run that this request goes on with. */
    take(asked: readonly LoggedMessage[]): Run | undefined {
      const key = lastTurnKey(asked);
      const alike = ends.get(key) ?? [];
      const exact = alike.find(({ messages }) => messages.every((message, index) => isSame(message, asked[index])));
      // A history may be trimmed, or its prompt may hold the time. The ids of the last calls still tell the run.
      const end = exact ?? (callsLastMade(asked) ? alike.at(-1) : undefined);
      forget(key, end);
      return end?.run;
    },
  };
}

const sides = (record: JsonObject) => [findMessages(record, REQUEST_KEYS), findReply(record, REPLY_KEYS)] as const;

const ID_KEYS = ['id', 'run_id', 'runId', 'instance_id', 'task_id', 'session_id', 'sessionId', 'thread_id'];
const TIME_KEYS = ['timestamp', 'created_at', 'createdAt', 'start_time', 'startTime', 'response.created'];
/** A run counts as over once this much of the log has been read without another request of it. */
const LONGEST_GAP = 16 * MEGABYTE;
/** What a message takes in memory besides its text. */
const OVERHEAD = 200;

interface Held {
  run: LoggedConversation;
  /** The position in the log after which the run counts as over. */
  until: number;
  forget?(): void;
}

/** Some frameworks' replies repeat the request, or the steps that it already holds. */
function joined(asked: LoggedMessage[], reply: Body): LoggedMessage[] {
  const replied = reply.messages.filter(({ role }) => role !== 'system');
  const [first] = replied;
  const turns = replied.filter(({ role }) => role === 'assistant');
  const { usage, model, provider, replyId, sideCalls } = reply;
  if (turns.length === 1 && turns[0]) stamp(turns[0], { usage, model, provider, replyId, sideCalls });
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
        const [model, startedAt] = [request?.model ?? reply?.model, timeAt(record, ...TIME_KEYS)];
        const labels = { id: idAt(record, ...ID_KEYS), model, startedAt, format, tools };
        const entry: Held = (reply && chains.take(asked)) ?? { run: { ...labels, messages: [] }, until: 0 };
        const { run } = entry;
        // A first request is plain text in every provider's format, so a later one names the format.
        run.format = format;
        run.outcome = textAt(record, 'outcome') ?? run.outcome;
        const known = run.messages.length && run.messages.length + lastTurnIn(asked) - lastTurnIn(run.messages);
        for (const message of messages.slice(known)) run.messages.push(message);
        passed += sumOf(messages, ({ text }) => text.length + OVERHEAD);
        entry.until = passed + (reply ? LONGEST_GAP : 0);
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
    /** Cursor marks the end of each turn. */
    const owns = ({ type }: JsonObject) => type === 'turn_ended';
    return { owns, read: (record, place) => owns(record) || list.add(record, place), endList: flush, flush };
  },
};
