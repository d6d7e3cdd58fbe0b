import type { LoggedMessage } from './importer';

const callsOf = (message: LoggedMessage) =>
  message.role === 'assistant' ? message.calls.map(({ id }) => id).join() : '';

export function isSame(one: LoggedMessage, other: LoggedMessage | undefined): boolean {
  return one.role === other?.role && one.text === other.text && callsOf(one) === callsOf(other);
}

/** Tells conversations apart by their task and their last turn, without reading the whole. */
function keyOf(messages: readonly LoggedMessage[]): string {
  const at = messages.findLastIndex(({ role }) => role === 'assistant');
  const [task, turn] = [messages.find(({ role }) => role === 'user'), messages[at]];
  return turn ? [at, callsOf(turn), turn.text.slice(0, 200), task?.text.slice(0, 200)].join('\n') : '';
}

/** Each request of a run repeats the one before, with its reply. That finds its run among others that go on at once. */
export function createChains<Run>() {
  const ends = new Map<string, { messages: readonly LoggedMessage[]; run: Run }[]>();
  return {
    /** A run has come as far as these messages. Gives the way to say that it goes no further. */
    leave(messages: readonly LoggedMessage[], run: Run): () => void {
      const key = keyOf(messages);
      // Runs that are alike so far are few, and looking through many would be slow.
      const alike = [...(ends.get(key) ?? []).slice(-63), { messages, run }];
      if (key) ends.set(key, alike);
      return () => void (ends.get(key) === alike && ends.delete(key));
    },
    /** The run that this request goes on with. */
    take(asked: readonly LoggedMessage[]): Run | undefined {
      const key = keyOf(asked);
      const alike = ends.get(key) ?? [];
      const at = alike.findIndex(({ messages }) => messages.every((message, index) => isSame(message, asked[index])));
      const [end] = at < 0 ? [] : alike.splice(at, 1);
      if (alike.length === 0) ends.delete(key);
      return end?.run;
    },
  };
}
