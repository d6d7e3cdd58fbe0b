// Shares the price of each call's input among the messages that it sent. A log holds no requests, so this is an estimate.
import type { Nanos } from '../core/money';
import { sumOf } from '../core/sum';

/** A message in an agent's history. Its amounts are final once the history is closed. */
export interface Sent {
  source: string;
  /** 0 for what an earlier session left. */
  step: number;
  /** Of the call that gave this result. */
  input?: string;
  characters: number;
  tokens: number;
  /** How many calls sent it, what they paid for it, and what the first of them did. */
  sends: number;
  cost: number;
  firstCost: number;
}

/** A call's input, in tokens and in money. */
export interface InputBill {
  tokens: number;
  cachedTokens: number;
  fresh: Nanos;
  cached: Nanos;
}

/** A setting of `truncate` or `compact`, and the most that it would have saved. */
export interface Trim {
  guard: 'truncate' | 'compact';
  limit: number;
  keep?: number;
  tokens: number;
  cost: number;
}

/** An input that shrinks to this share of the last means that the agent dropped its history. */
export const DROPPED_AT = 0.7;
/** How far a provider's count of a text can be over ours. Growth beyond that is not in the log. */
const MOST_SCALE = 1.5;
const CHARACTERS_A_TOKEN = 4;

/** One agent's history. What the `compact` trims save is added to them as it goes. */
export function createHistory(trims: Trim[], onClose: (message: Sent) => void) {
  let live: Sent[] = [];
  let unsent: Sent[] = [];
  /** Where each turn starts in `live`, in tokens. */
  let turnStarts: number[] = [];
  let size = 0;
  /** Running totals, so that a call need not visit each message: calls made, and the price of one token in them all. */
  let [calls, tokenPrice] = [0, 0];
  let last = { tokens: Infinity, counted: Infinity };
  let prompt = 0;
  const compactions = trims.filter(({ guard }) => guard === 'compact').map((trim) => ({ trim, dropped: 0 }));

  function close(): void {
    for (const message of live) {
      message.cost += message.tokens * tokenPrice;
      message.sends += calls;
      onClose(message);
    }
    [live, turnStarts, size] = [[], [], 0];
    for (const compaction of compactions) compaction.dropped = 0;
  }

  /** The history's growth is already counted in tokens, so its new messages share that by their length. */
  function admit(counted: number): Sent[] {
    const added = unsent;
    const characters = sumOf(added, (message) => message.characters);
    const growth = counted > last.counted ? counted - last.counted : characters / CHARACTERS_A_TOKEN;
    if (added.length > 0) turnStarts.push(size);
    for (const message of added) {
      message.tokens = (growth * message.characters) / characters;
      Object.assign(message, { cost: -message.tokens * tokenPrice, sends: -calls });
      size += message.tokens;
      live.push(message);
    }
    unsent = [];
    return added;
  }

  return {
    close,

    add(source: string, step: number, characters: number, input?: string): void {
      if (characters > 0) unsent.push({ source, step, input, characters, tokens: 0, sends: 0, cost: 0, firstCost: 0 });
    },

    /** Charges a call to the history, of `counted` tokens by our count. Gives what is left for the prompt before it. */
    send(bill: InputBill, counted: number): number {
      const isNew = bill.tokens < DROPPED_AT * last.tokens;
      if (isNew) close();
      const added = admit(counted);
      if (isNew) prompt = Math.max(bill.tokens - size, 0);
      last = { tokens: bill.tokens, counted };

      const scale = size > 0 ? Math.min(Math.max((bill.tokens - prompt) / size, 0), MOST_SCALE) : 0;
      // A cache holds the start of a request, so the history is cached up to a point and fresh after it.
      const freshTokens = bill.tokens - bill.cachedTokens;
      const cachedTo = scale > 0 ? Math.max(size - freshTokens / scale, 0) : 0;
      const freshPrice = freshTokens > 0 ? (scale * bill.fresh) / freshTokens : 0;
      const cachedPrice =
        cachedTo > 0 && bill.cachedTokens > 0 ? (scale * bill.cached) / bill.cachedTokens : freshPrice;
      const costTo = (end: number) => end * cachedPrice + Math.max(end - cachedTo, 0) * (freshPrice - cachedPrice);

      calls += 1;
      tokenPrice += cachedPrice;
      for (let [at, end] = [live.length - 1, size]; cachedTo > 0 && end > cachedTo; at--) {
        const message = live[at];
        if (!message) break;
        message.cost += Math.min(message.tokens, end - cachedTo) * (freshPrice - cachedPrice);
        end -= message.tokens;
      }
      for (const message of added) if (message.step > 0) message.firstCost = message.cost + message.tokens * tokenPrice;

      for (const compaction of compactions) {
        const { trim, dropped } = compaction;
        const kept = turnStarts.at(-(trim.keep ?? 1)) ?? 0;
        if (size - dropped > trim.limit && kept > dropped) {
          compaction.dropped = kept;
          // The turns that stay now follow a new summary, so the cache no longer has them.
          trim.cost -= (size - kept) * freshPrice - (costTo(size) - costTo(kept));
        }
        trim.cost += costTo(compaction.dropped);
        trim.tokens += compaction.dropped * scale;
      }
      return bill.fresh + bill.cached - costTo(size);
    },
  };
}
