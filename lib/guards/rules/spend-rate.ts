import * as z from 'zod';
import { formatUsd } from '../../core/format';
import { type Nanos, toUsd } from '../../core/money';
import { actionOption } from '../action-option';
import { defineGuard, type Finding } from '../guard';

const MINUTE_MS = 60_000;
/** One quick first call is no rate, so spend is never spread over less than this. */
const SHORTEST_WINDOW_MS = 10_000;

export const spendRate = defineGuard({
  id: 'spend-rate',
  title: 'Spend rate',
  group: 'limits',
  optIn: true,
  stopReason: 'money was going out too fast',
  catches:
    'Money going out fast, long before the budget is gone. The rate is over the last minute of active time, and in a younger run over at least ten seconds.',
  costs: 'Nothing: by default it only notes, once until the rate has fallen again.',
  misfires: 'A fast model on a healthy task spends quickly too, and a slow leak stays under any rate.',
  dial: {
    option: 'usdPerMinute',
    label: 'a minute, of',
    unit: 'usd',
    stops: [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10],
  },
  example: { usdPerMinute: 0.5 },
  options: z.strictObject({
    usdPerMinute: z.number().min(0).max(1_000_000).meta({ title: 'Dollars a minute', description: 'The alert level.' }),
    action: actionOption(['note', 'nudge', 'ask', 'stop'], 'note'),
  }),
  suggest: () => ({ usdPerMinute: 0.5 }),
  watch({ usdPerMinute }, run) {
    /** The running total at each charge. Those from `oldest` on lie within the last minute. */
    const charges: { at: number; total: Nanos; step: number }[] = [];
    let oldest = 0;
    let lastCalm = 0;

    function rate(): number {
      while ((charges[oldest]?.at ?? Infinity) <= run.elapsedMs() - MINUTE_MS) oldest += 1;
      const spent = run.ledger.cost - (charges[oldest - 1]?.total ?? 0);
      return toUsd((spent * MINUTE_MS) / Math.min(Math.max(run.elapsedMs(), SHORTEST_WINDOW_MS), MINUTE_MS));
    }

    function listen({ at, step }: { at: number; step: number }): Finding | undefined {
      const isCharge = run.ledger.cost > (charges.at(-1)?.total ?? 0);
      if (isCharge) charges.push({ at, total: run.ledger.cost, step });
      const value = rate();
      if (value <= usdPerMinute) lastCalm = charges.length;
      else if (isCharge) {
        return {
          key: lastCalm,
          message: `The run is spending ${formatUsd(value)} a minute, above the alert level of ${formatUsd(usdPerMinute)}.`,
          advice: 'You are spending fast. Make fewer calls, ask for smaller results, and finish soon.',
          limit: usdPerMinute,
          value,
          evidence: [...new Set([charges[oldest]?.step ?? step, step])],
        };
      }
      if (!run.ledger.unpriced) return;
      const message = 'The model has no known price, so its share of the spend rate cannot be watched.';
      return { key: 'unpriced', warning: 'note', message, evidence: [step] };
    }

    return { gauge: rate, on: { 'model-replied': listen, 'model-failed': listen, 'call-finished': listen } };
  },
});
