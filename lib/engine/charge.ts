import { type Charge, estimatedTokens, type InputSize } from '../core/events';
import type { AssistantMessage } from '../core/messages';
import { MIN_OUTPUT_TOKENS, OUTPUT_MARGIN } from '../core/model';
import { costOf, type Nanos, type Price, toNanos, type Usage, worstCostOf } from '../core/money';
import type { CountTokens, ModelOutcome } from '../core/ports';
import { sumOf } from '../core/sum';

/** A bill this far under our count is suspect. Another vocabulary or chat template could explain a smaller gap. */
const FAR_UNDER = { share: 2 / 3, tokens: 500 };

/** A gateway reports 0 for a model that it has no price for, so a zero is believed only when we have no price either. */
function costFor(usage: Usage, price: Price | null, reportedUsd: number | undefined): Nanos | null {
  if (price && !reportedUsd) return costOf(usage, price);
  return reportedUsd === undefined ? null : toNanos(reportedUsd);
}

/** What is known of a request before its bill comes. */
interface SentRequest {
  input: InputSize;
  /** Our own count of its tokens, uncorrected by earlier bills. */
  counted: number;
  price: Price | null;
  live: boolean;
  countTokens: CountTokens;
}

/** The most that a call can cost. */
export function worstCharge(input: InputSize, maxOutputTokens: number, price: Price | null): Charge {
  const usage = { input: input.ceiling, output: Math.max(maxOutputTokens, MIN_OUTPUT_TOKENS) + OUTPUT_MARGIN };
  return { usage, cost: price && worstCostOf(usage, price), basis: 'reserved' };
}

function countUsage(input: InputSize, reply: AssistantMessage, count: CountTokens): Usage {
  const written = [reply.reasoning, reply.text, ...reply.calls.flatMap(({ name, input }) => [name, input])];
  return { input: estimatedTokens(input), output: sumOf(written, count) };
}

/** What a model call is charged: its bill. Without one it is the `hold`, with our own count if the reply came whole. */
export function chargeFor(
  { input, counted, price, live, countTokens }: SentRequest,
  outcome: ModelOutcome,
  hold: Charge,
): Charge {
  const priced = (usage: Usage) => ({ usage, cost: costFor(usage, price, outcome.reportedUsd) });
  // Some servers send zeros in place of a bill, and no call is empty.
  if (!outcome.usage || (live && outcome.usage.input + outcome.usage.output === 0)) {
    if (outcome.kind === 'failure') return hold;
    return { ...hold, counted: priced(countUsage(input, outcome.message, countTokens)) };
  }
  if (!live) return { ...priced(outcome.usage), basis: 'estimated' };
  const sent = Math.round(counted);
  const isFarUnder = outcome.usage.input < Math.min(sent * FAR_UNDER.share, sent - FAR_UNDER.tokens);
  return { ...priced(outcome.usage), basis: 'billed', ...(isFarUnder && { sentInput: sent }) };
}
