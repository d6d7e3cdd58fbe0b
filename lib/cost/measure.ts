import type { Context, Message } from '../core/messages';
import type { Bill, CountTokens, Measure } from '../core/ports';
import type { RequestOptions, Rules } from './framing/framing';
import { rulesFor, type Target } from './framing/rules';
import { createSizer, type Head, headSizer, NO_MESSAGES, type Total } from './request-size';

/**
 * Running totals over a history: `totals[n]` covers its first n messages. A new array keeps the totals of the
 * messages that it shares with the one before.
 */
function createTally<Total>(empty: Total, add: (total: Total, message: Message) => Total) {
  const totals = [empty];
  let history: readonly Message[] = [];

  function rewind(length: number): void {
    if (totals.length > length + 1) totals.length = length + 1;
  }

  return {
    /** Forgets the totals past the first `length` messages, so that they are counted again. */
    rewind,
    /** Switches to this history, and returns how many of its messages are already counted. */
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

export type { Target };

/** The mock bills the estimate, so bills tell nothing new. */
function simulatedMeasure(rules: Rules, count: CountTokens): Measure {
  const framing = rules.frame(count);
  const headOf = headSizer(framing);
  const tally = createTally({ tokens: 0, turnCalls: 0 }, (total, message) => {
    const turnCalls = message.role === 'assistant' ? message.calls.length : total.turnCalls;
    return { tokens: total.tokens + framing.message(message, turnCalls), turnCalls };
  });
  return (context) => {
    const { opening, tools } = headOf(context);
    tally.open(context.messages);
    const all = tally.upTo(context.messages.length).tokens;
    const task = tally.upTo(1).tokens;
    return { prompt: opening + task, tools, history: all - task, ceiling: opening + tools + all };
  };
}

/** The latest bill, with our own figures for the request that it was for. */
interface Anchor {
  bill: Bill;
  head: Head;
  total: Total;
}

/** A margin, since the same request is not always billed the same. */
const DRIFT = 1.02;

const likelyOf = ({ opening, tools }: Head, { likely, reasoning }: Total) => opening + tools + likely + reasoning;

function billedMeasure(rules: Rules, count: CountTokens): Measure {
  const billedOutput = new WeakMap<Message, number>();
  const sizer = createSizer(rules, count, billedOutput);
  const tally = createTally(NO_MESSAGES, sizer.add);
  let anchor: Anchor | undefined;
  let lastHead: Head | undefined;
  /** Billed tokens to each one that we count. It outlives the anchor when a history is rewritten. */
  let ratio = 1;

  function learn(bill: Bill, { messages }: Context, head: Head): void {
    const reply = messages[bill.messages];
    if (reply && !billedOutput.has(reply)) {
      billedOutput.set(reply, bill.usage.output);
      tally.rewind(bill.messages);
    }
    if (anchor?.bill.messages === bill.messages && anchor.bill.usage.input === bill.usage.input) return;
    anchor = { bill, head, total: tally.upTo(bill.messages) };
    ratio = bill.usage.input / Math.max(1, likelyOf(head, anchor.total));
  }

  function computeCeiling(context: Context, head: Head, total: Total): number {
    const scale = Math.max(1, ratio);
    if (!anchor) return (sizer.mostHead(context) + total.most) * scale;
    // A bill under our own count may have left out cached tokens, which the next bill could include.
    const known = Math.max(anchor.bill.usage.input, likelyOf(anchor.head, anchor.total)) * DRIFT;
    const { always, withTools } = rules.slack;
    const sameHead = head.opening === anchor.head.opening && head.tools === anchor.head.tools;
    const forHead = sameHead ? always + (head.tools > 0 ? withTools : 0) : sizer.mostHead(context) * scale;
    return known + forHead + (total.most - anchor.total.most) * scale;
  }

  return (context, bill) => {
    const head = sizer.likelyHead(context);
    const shared = tally.open(context.messages);
    if (anchor && anchor.bill.messages > shared) anchor = undefined;
    // The bill is for the request that was measured last, if that had these messages.
    if (bill && bill.usage.input > 0) learn(bill, context, (shared >= bill.messages && lastHead) || head);
    lastHead = head;

    const total = tally.upTo(context.messages.length);
    const estimate = Math.round(likelyOf(head, total) * ratio);
    const tools = Math.round(head.tools * ratio);
    const first = context.messages.length > 1 ? Math.round((head.opening + tally.upTo(1).likely) * ratio) : estimate;
    const prompt = Math.min(first, estimate - tools);
    const ceiling = Math.max(estimate, Math.ceil(computeCeiling(context, head, total)));
    return { prompt, tools, history: estimate - prompt - tools, ceiling };
  };
}

/** One measure serves one run: it remembers the history that it has counted and the bills that it has seen. */
export function createMeasure(target: Target, count: CountTokens, options?: RequestOptions): Measure {
  const rules = rulesFor(target, options);
  return target === 'simulated' ? simulatedMeasure(rules, count) : billedMeasure(rules, count);
}
