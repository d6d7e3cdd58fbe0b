import type { LoggedMessage } from './importer';

/** Runs whose last turns are alike are few, and looking through many would be slow. */
const MOST_ALIKE = 64;

const callsOf = (message: LoggedMessage | undefined) =>
  message?.role === 'assistant' ? message.calls.map(({ id }) => id).join('') : '';

export function isSame(one: LoggedMessage, other: LoggedMessage | undefined): boolean {
  return one.role === other?.role && one.text === other.text && callsOf(one) === callsOf(other);
}

export const lastTurnIn = (messages: readonly LoggedMessage[]) =>
  messages.findLastIndex(({ role }) => role === 'assistant');

const callsLastMade = (messages: readonly LoggedMessage[]) => callsOf(messages[lastTurnIn(messages)]);

/** Tells conversations apart by their last turn, without reading the whole. */
function keyOf(messages: readonly LoggedMessage[]): string {
  const [task, turn] = [messages.find(({ role }) => role === 'user'), messages[lastTurnIn(messages)]];
  return turn ? callsOf(turn) || `${turn.text.slice(0, 200)}\n${task?.text.slice(0, 200)}` : '';
}

/** Each request of a run repeats the one before, with its reply. That finds its run among others that go on at once. */
export function createChains<Run>() {
  type End = { messages: readonly LoggedMessage[]; run: Run };
  const ends = new Map<string, End[]>();

  function forget(key: string, end: End | undefined): void {
    const others = ends.get(key)?.filter((each) => each !== end) ?? [];
    if (others.length > 0) ends.set(key, others);
    else ends.delete(key);
  }

  return {
    /** A run has come as far as these messages. Gives the way to say that it goes no further. */
    leave(messages: readonly LoggedMessage[], run: Run): () => void {
      const [key, end] = [keyOf(messages), { messages, run }];
      if (key) ends.set(key, [...(ends.get(key) ?? []), end].slice(-MOST_ALIKE));
      return () => forget(key, end);
    },
    /** The run that this request goes on with. */
    take(asked: readonly LoggedMessage[]): Run | undefined {
      const key = keyOf(asked);
      const alike = ends.get(key) ?? [];
      const exact = alike.find(({ messages }) => messages.every((message, index) => isSame(message, asked[index])));
      // A history may be trimmed, or its prompt may hold the time. The ids of the last calls still tell the run.
      const end = exact ?? (callsLastMade(asked) ? alike.at(-1) : undefined);
      forget(key, end);
      return end?.run;
    },
  };
}
