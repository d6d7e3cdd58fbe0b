import type { Charge } from '../core/events';
import { OUTPUT_MARGIN } from '../core/model';
import { type Price, worstCostOf } from '../core/money';
import { findLongestReply } from '../cost/longest-reply';

/** Every model takes this cap, and most replies are shorter. */
const USUAL_CAP = 4096;
/** What a model that is not known is taken to write at most. */
const ASSUMED_MAXIMUM = 128_000;
/** Anthropic's own client refuses a higher cap unless the reply is streamed. */
const UNSTREAMED_CLAUDE = 21_333;

/** How long one reply may be. */
export interface ReplyLimit {
  /** If the budget allows less than this, it reports that it has lowered the cap. */
  wanted: number;
  /** What the reply gets if the budget allows it. */
  most: number;
  /** `most` is the model's own maximum, so the request needs no cap. */
  isOpen?: boolean;
  /** The loop chose this cap itself. */
  isOwn?: boolean;
}

/** Gives the limit of a turn from the loop's cap: a number, `Infinity` for none, or nothing for a safe number. */
export async function loadReplyLimits(model: string): Promise<(cap?: number) => ReplyLimit> {
  const maximum = await findLongestReply(model);
  const safe = Math.min(maximum ?? USUAL_CAP, model.includes('claude-') ? UNSTREAMED_CLAUDE : Infinity);
  return (cap) => {
    if (cap !== undefined && cap !== Infinity) return { wanted: cap, most: cap, isOwn: true };
    const most = cap === undefined ? safe : (maximum ?? ASSUMED_MAXIMUM);
    return { wanted: Math.min(USUAL_CAP, most), most, isOpen: cap === Infinity };
  };
}

/**
 * What to hold for a call with no bill. Without a cap of the loop's, the reservation can be the whole budget, and one
 * dropped connection would end the run. So the hold covers what was received and a usual reply on top of it, or as
 * much again if the reply came whole.
 */
export function holdFor(
  reserved: Charge,
  { wanted, isOwn }: ReplyLimit,
  received: { tokens: number; isWhole: boolean },
  price: Price | null,
): Charge {
  const unseen = received.isWhole && !isOwn ? received.tokens : wanted;
  const usage = {
    ...reserved.usage,
    output: Math.min(reserved.usage.output, received.tokens + unseen + OUTPUT_MARGIN),
  };
  return { ...reserved, usage, cost: price && worstCostOf(usage, price) };
}
