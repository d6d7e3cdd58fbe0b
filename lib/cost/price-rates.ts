import type { ConditionalPrice, ModelInfo, ModelPrice } from '@pydantic/genai-prices';
import type { Price, Rates } from '../core/money';

/** Prices replaced before this day are ignored. Any later price may be in force, since nothing here reads the clock. */
const PRICES_AS_OF = '2027-01-01';

const startOf = ({ constraint }: ConditionalPrice) => (constraint?.type === 'start_date' ? constraint.start_date : '');

/** In the table, the last entry whose constraint holds is the one in force. */
function pricesInForce({ prices }: ModelInfo): ModelPrice[] {
  if (!Array.isArray(prices)) return [prices];
  const current = prices.findLastIndex(
    (entry) => entry.constraint?.type !== 'time_of_date' && startOf(entry) <= PRICES_AS_OF,
  );
  return prices.slice(Math.max(current, 0)).map((entry) => entry.prices);
}

function rateAbove(tokens: number, rate: ModelPrice[string]): number | undefined {
  if (typeof rate !== 'object') return rate;
  return rate.tiers.findLast((tier) => tier.start <= tokens)?.price ?? rate.base;
}

function highestRatesAbove(tokens: number, prices: ModelPrice[]): Rates | undefined {
  const highest = (...keys: string[]) => {
    const rates = prices.flatMap((price) => keys.flatMap((key) => rateAbove(tokens, price[key]) ?? []));
    return rates.length > 0 ? Math.max(...rates) : undefined;
  };
  const input = highest('input_mtok');
  const output = highest('output_mtok', 'output_reasoning_mtok');
  const cacheRead = highest('cache_read_mtok');
  const cacheWrite = highest('cache_write_mtok');
  if (input === undefined || output === undefined) return undefined;
  return {
    input,
    output,
    ...(cacheRead !== undefined && { cacheRead }),
    ...(cacheWrite !== undefined && { cacheWrite }),
  };
}

/** The highest rates that a model may charge at any hour. Undefined unless it is priced by the token, both ways. */
export function readPrice(model: ModelInfo): Price | undefined {
  const prices = pricesInForce(model);
  const base = highestRatesAbove(0, prices);
  const starts = prices
    .flatMap((price) => Object.values(price))
    .flatMap((rate) => (typeof rate === 'object' ? rate.tiers.map((tier) => tier.start) : []));
  if (!base || starts.length === 0) return base;
  const tiers = [...new Set(starts)]
    .sort((a, b) => a - b)
    .map((above) => ({ ...base, ...highestRatesAbove(above, prices), above }));
  return { ...base, tiers };
}
