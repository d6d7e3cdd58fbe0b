import * as z from 'zod';
import { estimatedTokens, type InputSize } from '../../core/events';
import { formatCount, formatUsd } from '../../core/format';
import { totalCost } from '../../core/ledger';
import { MIN_OUTPUT_TOKENS, OUTPUT_MARGIN } from '../../core/model';
import { affordableOutput, type Nanos, toNanos, toUsd, worstCostOf } from '../../core/money';
import { limitAction } from '../action-option';
import { defineGuard, type Finding } from '../guard';
import { enforces } from '../policy';

const WARN_AT = 0.8;
const ADVICE = 'The budget is nearly spent. Answer now with what you have.';
const NO_USAGE =
  ' The host sent no usage with its replies. A program has to ask for it in a stream, as with includeUsage.';

/** Explains a reservation that is far over the estimate on screen, or over what cached calls have cost. */
function explainReservation(input: InputSize, isCached: boolean): string {
  const estimate = estimatedTokens(input);
  if (input.ceiling < 2 * estimate)
    return isCached ? ` That is for ${formatCount(input.ceiling)} tokens of input, in case the cache misses.` : '';
  return ` Its input is about ${formatCount(estimate)} tokens; the rest is kept for what the host may add.`;
}

const describeHeld = (amount: string | false) =>
  amount ? `, with ${amount} more held for calls that got no bill` : '';

type Figures = Pick<Finding, 'limit' | 'value' | 'evidence' | 'advice'>;

export const budget = defineGuard({
  id: 'budget',
  title: 'Budget',
  group: 'limits',
  pinned: true,
  protectsRealRuns: true,
  stopReason: 'the next call might have passed the budget, so it was not sent',
  catches:
    'Spending past the cap. The worst that a call could cost is worked out first: if it does not fit, the reply is shortened or the call is never sent.',
  costs: 'The last of the budget stays unspent, and a reply near the end may be cut short.',
  misfires: 'It reserves the most that a call could cost, so it can refuse one that would just have fitted.',
  dial: {
    option: 'usd',
    label: 'of',
    unit: 'usd',
    stops: [0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50],
  },
  example: { usd: 2, tokens: 500000 },
  options: z.strictObject({
    usd: z.number().min(0).max(1_000_000).default(0.5).meta({ title: 'Dollars', description: 'The most to spend.' }),
    tokens: z.int().min(1).optional().meta({ title: 'Tokens', description: 'The most tokens, in and out together.' }),
    action: limitAction(),
  }),
  watch({ usd, tokens = Infinity, action }, { ledger, price, tools }) {
    const cap = toNanos(usd);
    let outputTokens = Infinity;
    /** What the paid calls that have yet to finish will cost. A turn's calls are all checked before any of them runs. */
    let promised = 0;
    const promisedBy = new Map<number, Nanos>();
    /** The last request was already reported as too costly, so going over the cap is not reported again. */
    let wasReported = false;
    let lacksUsage = false;
    let isCached = false;

    const moneyUsed = () => totalCost(ledger) + ledger.held;
    const tokensUsed = () => ledger.input + ledger.output + ledger.heldTokens;
    const money = (step: number) => ({ limit: usd, value: toUsd(moneyUsed()), evidence: [step], advice: ADVICE });
    const count = (step: number) => ({ limit: tokens, value: tokensUsed(), evidence: [step], advice: ADVICE });
    const moneySpent = () =>
      `${formatUsd(toUsd(totalCost(ledger)))} of ${formatUsd(usd)} is spent${describeHeld(ledger.held > 0 && formatUsd(toUsd(ledger.held)))}`;
    const tokensSpent = () =>
      `${formatCount(ledger.input + ledger.output)} of ${formatCount(tokens)} tokens are used${describeHeld(ledger.heldTokens > 0 && formatCount(ledger.heldTokens))}`;

    /** How many output tokens each limit still allows, if it were raised by `moreMoney` or `moreTokens`. */
    function roomFor({ ceiling }: InputSize, moreMoney = 0, moreTokens = 0) {
      const byMoney = price ? affordableOutput(cap - moneyUsed() + moreMoney, ceiling, price) : Infinity;
      const byCount = tokens - tokensUsed() + moreTokens - ceiling;
      return { fits: Math.min(byMoney, byCount) - OUTPUT_MARGIN, isMoney: byMoney <= byCount };
    }

    /** `detail` is left out when held money is the cause, where it would only distract. */
    function refusal(why: () => string, fitsIfReleased: boolean, figures: Figures, detail = () => ''): Finding {
      if (!fitsIfReleased) return { key: 'over', message: () => why() + detail(), ...figures };
      const cause = lacksUsage ? NO_USAGE : '';
      return {
        key: 'over',
        message: () => `${why()} That fits once what is held is released.${cause}`,
        byHeld: true,
        ...figures,
      };
    }

    function warn({ step }: { step: number }): Finding | undefined {
      if (moneyUsed() > cap) {
        if (wasReported) return;
        if (!enforces(action)) return { key: 'over', message: () => `${moneySpent()}.`, ...money(step) };
        const message = `${moneySpent()}: the provider billed more than was reserved.`;
        return { key: 'passed', warning: 'note', message, ...money(step) };
      }
      if (cap > 0 && moneyUsed() >= cap * WARN_AT) {
        return { key: 'most-money', warning: 'note', message: () => `${moneySpent()}.`, ...money(step) };
      }
      if (tokensUsed() < tokens * WARN_AT) return;
      return { key: 'most-tokens', warning: 'note', message: () => `${tokensSpent()}.`, ...count(step) };
    }

    return {
      gauge: () => toUsd(totalCost(ledger)),
      allowance: () => ({ outputTokens, money: cap - moneyUsed() - promised }),
      on: {
        'turn-wanted': ({ input, maxOutputTokens, step }) => {
          const { fits, isMoney } = roomFor(input);
          // If the policy lets the run go past the cap, its replies are not shortened.
          outputTokens = fits < MIN_OUTPUT_TOKENS ? Infinity : fits;
          wasReported = fits < MIN_OUTPUT_TOKENS;
          if (fits >= Math.max(maxOutputTokens, MIN_OUTPUT_TOKENS)) return;

          const figures = isMoney ? money(step) : count(step);
          if (fits >= MIN_OUTPUT_TOKENS) {
            const message = `The reply is capped at ${formatCount(fits)} tokens, not ${formatCount(maxOutputTokens)}, to fit the budget${ledger.held > 0 ? `: ${moneySpent()}` : ''}.`;
            return enforces(action) ? { key: 'lowered', warning: 'rewrite', message, ...figures } : undefined;
          }
          const least = { input: input.ceiling, output: MIN_OUTPUT_TOKENS + OUTPUT_MARGIN };
          const message = () =>
            isMoney && price
              ? `${moneySpent()}, and the next call needs ${formatUsd(toUsd(worstCostOf(least, price)))}.`
              : `${tokensSpent()}, and the next call needs ${formatCount(least.input + least.output)}.`;
          const fitsIfReleased = roomFor(input, ledger.held, ledger.heldTokens).fits >= MIN_OUTPUT_TOKENS;
          return refusal(message, fitsIfReleased, figures, () => explainReservation(input, isMoney && isCached));
        },
        'model-replied': (event) => {
          lacksUsage ||= !!event.charge.counted;
          isCached ||= !!(event.charge.usage.cacheRead || event.charge.usage.cacheWrite);
          return warn(event);
        },
        'model-failed': warn,
        'call-proposed': ({ tool, call, step }) => {
          const cost = toNanos(tools.get(tool)?.costUsd ?? 0);
          if (cost === 0) return;
          promised += cost - (promisedBy.get(call) ?? 0);
          promisedBy.set(call, cost);
          if (moneyUsed() + promised <= cap) return;
          wasReported = true;
          const callers = promised > cost ? "this step's paid calls need" : `calling ${tool} needs`;
          const message = () => `${moneySpent()}, and ${callers} ${formatUsd(toUsd(promised))}.`;
          return refusal(message, totalCost(ledger) + promised <= cap, money(step));
        },
        'call-finished': (event) => {
          promised -= promisedBy.get(event.call) ?? 0;
          promisedBy.delete(event.call);
          return warn(event);
        },
      },
    };
  },
});
