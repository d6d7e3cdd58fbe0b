import type { JsonObject } from '../../core/json';
import { shareOut, sumOf } from '../../core/sum';
import { numberAt, objectAt } from './fields';
import type { LoggedTurn } from './importer';

const lengthOf = ({ text, reasoning, calls }: LoggedTurn) =>
  text.length + reasoning.length + sumOf(calls, ({ input }) => input.length) + 1;

const KINDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;
export type Bill = Record<(typeof KINDS)[number] | 'usd', number>;

export function billIn(result: JsonObject, key: string): Bill | undefined {
  const models = Object.values(objectAt(result, key) ?? {});
  if (models.length === 0) return undefined;
  const total = (...names: string[]) => sumOf(models, (model) => sumOf(names, (name) => numberAt(model, name) ?? 0));
  return {
    input: total('inputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'),
    output: total('outputTokens'),
    cacheRead: total('cacheReadInputTokens'),
    cacheWrite: total('cacheCreationInputTokens'),
    usd: total('costUSD'),
  };
}

/** What running totals have gained. Ones that fell are another command's, which counts from nothing. */
export function gained(now: Bill, before: Bill | undefined): Bill {
  const gain = { ...now };
  for (const kind of [...KINDS, 'usd'] as const) gain[kind] -= before?.[kind] ?? 0;
  return Object.values(gain).some((amount) => amount < 0) ? now : gain;
}

/**
 * A stream prints each turn before its output is counted, and some calls not at all. Its `result` line has the totals,
 * so what the turns lack of those is shared among them.
 */
export function settle(turns: LoggedTurn[], bill: Bill): void {
  const counted = turns.flatMap((turn) => (turn.usage ? { usage: turn.usage, length: lengthOf(turn) } : []));
  for (const kind of KINDS) {
    const lacking = Math.round(bill[kind]) - sumOf(counted, ({ usage }) => usage[kind] ?? 0);
    if (lacking <= 0) continue;
    const weights = counted.map(({ usage, length }) => (kind === 'output' ? length : usage.input + 1));
    const shares = shareOut(lacking, weights);
    for (const [index, { usage }] of counted.entries()) usage[kind] = (usage[kind] ?? 0) + (shares[index] ?? 0);
  }
}
