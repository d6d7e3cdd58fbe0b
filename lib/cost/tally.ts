import type { Message } from '../core/messages';

/**
 * Running totals over a history: `totals[n]` covers its first n messages. A new array keeps the totals of the
 * messages that it shares with the one before.
 */
export function createTally<Total>(empty: Total, add: (total: Total, message: Message) => Total) {
  const totals = [empty];
  let history: readonly Message[] = [];

  function rewind(length: number): void {
    if (totals.length > length + 1) totals.length = length + 1;
  }

  return {
    /** Has the messages from `length` on read again. */
    rewind,
    /** Turns to these messages, and gives how many of them were counted already. */
    open(messages: readonly Message[]): number {
      if (messages !== history) {
        const differs = history.findIndex((message, index) => message !== messages[index]);
        if (differs >= 0) rewind(differs);
        history = messages;
      }
      return totals.length - 1;
    },
    upTo(length: number): Total {
      let total = totals.at(-1) ?? empty;
      for (const message of history.slice(totals.length - 1, length)) {
        total = add(total, message);
        totals.push(total);
      }
      return totals[length] ?? total;
    },
  };
}
