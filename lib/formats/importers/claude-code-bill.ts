import type { JsonObject } from '../../core/json';
import type { Usage } from '../../core/money';
import { shareOut, sumOf } from '../../core/sum';
import { numberAt, objectAt } from './fields';
import type { LoggedTurn } from './importer';

const lengthOf = ({ text, reasoning, calls }: LoggedTurn) =>
  text.length + reasoning.length + sumOf(calls, ({ input }) => input.length) + 1;

/**
 * A stream prints each turn before its output is counted, and some calls not at all. Its `result` line has the totals,
 * so what the turns lack of those is shared among them. Gives the dollars that the line reports.
 */
export function settle(turns: LoggedTurn[], result: JsonObject): number | undefined {
  const bills = Object.values(objectAt(result, 'model_usage_since_last_result', 'modelUsage') ?? {});
  const billed = (...keys: string[]) =>
    sumOf(bills, (bill) => sumOf(keys, (key) => Math.round(numberAt(bill, key) ?? 0)));
  const totals = {
    input: billed('inputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'),
    output: billed('outputTokens'),
    cacheRead: billed('cacheReadInputTokens'),
    cacheWrite: billed('cacheCreationInputTokens'),
  };
  const counted = turns.flatMap((turn) => (turn.usage ? { usage: turn.usage, length: lengthOf(turn) } : []));
  for (const [kind, total] of Object.entries(totals) as [keyof Usage, number][]) {
    const lacking = total - sumOf(counted, ({ usage }) => usage[kind] ?? 0);
    if (lacking <= 0) continue;
    const weights = counted.map(({ usage, length }) => (kind === 'output' ? length : usage.input + 1));
    const shares = shareOut(lacking, weights);
    for (const [index, { usage }] of counted.entries()) usage[kind] = (usage[kind] ?? 0) + (shares[index] ?? 0);
  }
  return sumOf(bills, (bill) => numberAt(bill, 'costUSD') ?? 0) || undefined;
}
