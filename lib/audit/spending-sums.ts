import type { Nanos } from '../core/money';
import type { Trim } from './history-cost';

/** `fresh` includes writes to the cache. `other` is tools' fees, and logged costs with no price to split them by. */
export type Parts = Record<'fresh' | 'cached' | 'output' | 'other', Nanos>;

export interface CostlyResult {
  run: string;
  tool: string;
  /** The start of the call's arguments. */
  input: string;
  /** 0 for a result that the run took over from the session that it resumes. */
  step: number;
  tokens: number;
  sends: number;
  cost: Nanos;
}

/** The money of one run or of many. Each map adds up to `total`, and its key is empty where the log does not say. */
export interface Spending {
  runs: number;
  total: Parts;
  /** The part of the total that rests on our own count of tokens. */
  estimated: Nanos;
  /** These are in no sum. */
  unpricedCalls: number;
  unpricedRuns: number;
  unpricedModels: Set<string>;
  byDay: Map<string, Parts>;
  byModel: Map<string, Parts>;
  byProject: Map<string, Parts>;
  /** By what was paid for: `prompt`, `replies`, `user`, `output`, `other`, or `TOOL` and a tool's name. */
  bySource: Map<string, { cost: Nanos; resent: Nanos }>;
  results: CostlyResult[];
  trims: Trim[];
  /** Of one run: the total so far, at evenly spaced steps. */
  curve: (Parts & { step: number })[];
}

export const TOOL = 'tool:';
const MOST_RESULTS = 5;

export const noParts = (): Parts => ({ fresh: 0, cached: 0, output: 0, other: 0 });
export const sumParts = ({ fresh, cached, output, other }: Parts): Nanos => fresh + cached + output + other;

export function noSpending(): Spending {
  const maps = { byDay: new Map(), byModel: new Map(), byProject: new Map(), bySource: new Map() };
  const counts = { runs: 0, estimated: 0, unpricedCalls: 0, unpricedRuns: 0 };
  return { ...counts, ...maps, unpricedModels: new Set(), total: noParts(), results: [], trims: [], curve: [] };
}

export function addParts<Key extends string>(sums: Record<Key, number>, more: Record<Key, number>): void {
  for (const key in sums) sums[key] += more[key];
}

export function addTo<Sums extends Record<string, number>>(map: Map<string, Sums>, key: string, more: Sums): void {
  const sums = map.get(key);
  if (sums) addParts(sums, more);
  else map.set(key, { ...more });
}

export function topResults<Result extends { cost: number }>(results: Result[]): Result[] {
  return results
    .filter(({ cost }) => cost >= 1)
    .sort((one, other) => other.cost - one.cost)
    .slice(0, MOST_RESULTS);
}

/** Both must have tried the same trims. */
export function addSpending(all: Spending, more: Spending): Spending {
  for (const key of ['runs', 'estimated', 'unpricedCalls', 'unpricedRuns'] as const) all[key] += more[key];
  addParts(all.total, more.total);
  for (const model of more.unpricedModels) all.unpricedModels.add(model);
  for (const by of ['byDay', 'byModel', 'byProject'] as const)
    for (const [key, parts] of more[by]) addTo(all[by], key, parts);
  for (const [key, amounts] of more.bySource) addTo(all.bySource, key, amounts);
  all.results = topResults([...all.results, ...more.results]);
  all.trims = more.trims.map((trim, index) => {
    const { tokens = 0, cost = 0 } = all.trims[index] ?? {};
    return { ...trim, tokens: trim.tokens + tokens, cost: trim.cost + cost };
  });
  return all;
}
