import { type Charge, type EventOf, estimatedTokens } from '../core/events';
import type { AssistantMessage } from '../core/messages';
import { costOf, type Nanos, type Price, toNanos, type Usage } from '../core/money';
import type { CountTokens, ModelOutcome } from '../core/ports';
import { sumOf } from '../core/sum';
import type { Run } from './run';
import { countedInput } from './state';

/** Another vocabulary or chat template explains a smaller gap between our count and a bill than this. */
const FAR_UNDER = { share: 2 / 3, tokens: 500 };

/** A gateway reports 0 for a model that it has no price for, so a zero is believed only when we have no price either. */
function costFor(usage: Usage, price: Price | null, reportedUsd: number | undefined): Nanos | null {
  if (price && !reportedUsd) return costOf(usage, price);
  return reportedUsd === undefined ? null : toNanos(reportedUsd);
}

function countUsage(wanted: EventOf<'turn-wanted'>, reply: AssistantMessage, count: CountTokens): Usage {
  const written = [reply.reasoning, reply.text, ...reply.calls.flatMap(({ name, input }) => [name, input])];
  return { input: estimatedTokens(wanted.input), output: sumOf(written, count) };
}

/** What a model call is charged: its bill. Without one it is the `hold`, with our own count if the reply came whole. */
export function chargeFor(
  { state, ports }: Run,
  wanted: EventOf<'turn-wanted'>,
  outcome: ModelOutcome,
  hold: Charge,
): Charge {
  const priced = (usage: Usage) => ({ usage, cost: costFor(usage, state.price, outcome.reportedUsd) });
  // Some servers send zeros in place of a bill, and no call is empty.
  if (!outcome.usage || (ports.model.live && outcome.usage.input + outcome.usage.output === 0)) {
    if (outcome.kind === 'failure') return hold;
    return { ...hold, counted: priced(countUsage(wanted, outcome.message, ports.countTokens)) };
  }
  if (!ports.model.live) return { ...priced(outcome.usage), basis: 'estimated' };
  const sent = Math.round(countedInput(state, wanted));
  const isFarUnder = outcome.usage.input < Math.min(sent * FAR_UNDER.share, sent - FAR_UNDER.tokens);
  return { ...priced(outcome.usage), basis: 'billed', ...(isFarUnder && { sentInput: sent }) };
}
