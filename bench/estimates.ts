import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import * as z from 'zod';
import { estimatedTokens } from '../lib/core/events';
import { APIS, type Api } from '../lib/core/providers';
import { openRequest } from '../lib/requests/estimate-request';
import type { Figure } from './figure';

const billedRow = z.object({
  api: z.enum(APIS),
  host: z.string(),
  model: z.string(),
  request: z.record(z.string(), z.unknown()),
  billed: z.object({ input: z.number() }),
  /** The earlier call that this one extends, and how many items its request held. */
  prev: z.object({ turns: z.number(), input: z.number(), output: z.number() }).nullish(),
});
type Row = z.infer<typeof billedRow>;

/** The most error allowed on requests with tools, in %. */
const TARGETS: Partial<Record<Api, { median: number; p95: number }>> = {
  'openai-chat': { median: 1.5, p95: 15 },
  'openai-responses': { median: 2, p95: 12 },
  anthropic: { median: 2.5, p95: 12 },
  gemini: { median: 7, p95: 33 },
};

/** `error` and `excess` are differences from the bill, in % of it. */
interface Score {
  api: Api;
  hasTools: boolean;
  billed: number;
  error: number;
  excess: number;
}

function readRows(dataFolder: string, name: string): Row[] {
  const text = gunzipSync(readFileSync(join(dataFolder, 'billed', `${name}.jsonl.gz`))).toString();
  return text
    .trim()
    .split('\n')
    .map((line) => billedRow.parse(JSON.parse(line)));
}

async function billBefore({ api, host, model, request, prev }: Row) {
  if (!prev) return undefined;
  const earlier = { ...request };
  for (const key of ['messages', 'input', 'contents']) {
    const items = request[key];
    if (Array.isArray(items)) earlier[key] = items.slice(0, prev.turns);
  }
  const { context } = await openRequest({ api, host, model, request: earlier });
  return { usage: { input: prev.input, output: prev.output }, messages: context.messages.length };
}

async function score(row: Row, withLastBill: boolean): Promise<Score> {
  const { api, host, model, request, billed } = row;
  const { context, measure } = await openRequest({ api, host, model, request });
  const size = measure(context, withLastBill ? await billBefore(row) : undefined);
  const over = (tokens: number) => (tokens / billed.input - 1) * 100;
  return {
    api,
    hasTools: context.tools.length > 0,
    billed: billed.input,
    error: Math.abs(over(estimatedTokens(size))),
    excess: over(size.ceiling),
  };
}

function percentile(scores: Score[], key: 'error' | 'excess', share: number): number {
  const sorted = scores.map((one) => one[key]).sort((a, b) => a - b);
  return Math.round((sorted[Math.ceil(sorted.length * share) - 1] ?? Number.NaN) * 10) / 10;
}

function errorFigures(label: string, scores: Score[], target?: { median: number; p95: number }): Figure[] {
  if (scores.length === 0) return [];
  return [
    { name: `${label}: median error`, value: percentile(scores, 'error', 0.5), unit: '%', atMost: target?.median },
    { name: `${label}: 95th percentile`, value: percentile(scores, 'error', 0.95), unit: '%', atMost: target?.p95 },
  ];
}

function ceilingFigures(label: string, scores: Score[]): Figure[] {
  const long = scores.filter(({ billed }) => billed >= 1000);
  const under = scores.filter(({ excess }) => excess < 0).length;
  return [
    { name: `${label}: under the bill`, value: under, unit: `of ${scores.length} requests`, atMost: 0 },
    { name: `${label}: median excess`, value: percentile(scores, 'excess', 0.5), unit: '%' },
    { name: `${label}: median excess from 1,000 tokens`, value: percentile(long, 'excess', 0.5), unit: '%' },
  ];
}

/** Compares estimates and ceilings with what providers billed for recorded requests. */
export async function benchEstimates(dataFolder: string): Promise<Figure[]> {
  const [plain, reasoning] = [readRows(dataFolder, 'billed'), readRows(dataFolder, 'billed-reasoning')];
  const scoreAll = (rows: Row[], withLastBill: boolean) => Promise.all(rows.map((row) => score(row, withLastBill)));
  const first = await scoreAll(plain, false);
  const continuing = [...plain, ...reasoning].filter(({ prev }) => prev);
  const later = await scoreAll(continuing, true);
  return [
    ...APIS.flatMap((api) => {
      const withTools = first.filter((one) => one.api === api && one.hasTools);
      return errorFigures(`Estimate with tools, ${api}`, withTools, TARGETS[api]);
    }),
    ...ceilingFigures('Ceiling without a bill', [...first, ...(await scoreAll(reasoning, false))]),
    ...errorFigures('Last bill plus what is new', later),
    ...ceilingFigures('Ceiling after a bill', later),
  ];
}
