import type { EventOf, RunEvent } from '../core/events';
import { clip, clipLine } from '../core/format';
import { stringifyJson } from '../core/json';
import { splitCharge } from '../core/ledger';
import { costOf, type Nanos, type Price, ratesFor, type Usage } from '../core/money';
import { shareOut, sumOf } from '../core/sum';
import type { ActiveGuard } from '../guards/monitor';
import { createHistory, DROPPED_AT, type Sent, type Trim } from './history-cost';
import { isBlankTurn, isTurn, type LoggedTurn } from './importers/importer';
import {
  addParts,
  addTo,
  noParts,
  noSpending,
  type Parts,
  type Spending,
  sumParts,
  TOOL,
  topResults,
} from './spending-sums';

export type TrimSetting = Pick<Trim, 'guard' | 'limit' | 'keep'>;

const USUAL_TRIMS: TrimSetting[] = [
  ...[1000, 4000, 16_000].map((limit) => ({ guard: 'truncate' as const, limit })),
  ...[24_000, 48_000, 100_000].map((limit) => ({ guard: 'compact' as const, limit, keep: 5 })),
];
const MOST_CURVE_POINTS = 60;
const LONGEST_NAME = 80;

/** The settings to try: a guard's own if it is on, and otherwise a few usual ones. */
export function chooseTrims(guards: readonly ActiveGuard[] = []): TrimSetting[] {
  return (['truncate', 'compact'] as const).flatMap((id) => {
    const own = guards.find(({ guard }) => guard.id === id)?.options as Record<string, number> | undefined;
    if (!own) return USUAL_TRIMS.filter(({ guard }) => guard === id);
    return { guard: id, limit: own.tokens ?? own.atTokens ?? 0, keep: own.keep };
  });
}

/** A cost that the log states is split as the listed price would be. With no price, it cannot be split. */
function splitCost(cost: Nanos, usage: Usage, price?: Price | null): Parts {
  const listed = price ? costOf(usage, price) : 0;
  if (!price || listed === 0) return { ...noParts(), other: cost };
  const rates = ratesFor(price, usage.input);
  const cachedPart = costOf(
    { input: Math.min(usage.cacheRead ?? 0, usage.input), output: 0 },
    { input: rates.cacheRead ?? rates.input, output: 0 },
  );
  const outputPart = costOf({ input: 0, output: usage.output }, rates);
  const freshPart = Math.max(listed - cachedPart - outputPart, 0);
  const [fresh = 0, cached = 0, output = 0] = shareOut(cost, [freshPart, cachedPart, outputPart]);
  return { fresh, cached, output, other: 0 };
}

const lengthOf = ({ reasoning, text, calls }: LoggedTurn) =>
  reasoning.length + text.length + sumOf(calls, ({ input }) => input.length);

/** Starts a resumed or forked session's history with what it took over, since that was last compacted. */
function inherit(history: ReturnType<typeof createHistory>, turn: LoggedTurn): void {
  const { inherited = [] } = turn;
  const turns = [...inherited.filter(isTurn), turn].filter(({ usage }) => usage?.input);
  const since = turns.findLast(
    ({ usage }, at) => (usage?.input ?? 0) < DROPPED_AT * (turns[at - 1]?.usage?.input ?? 0),
  );
  if (since === turn) return;
  const calls = new Map(turns.flatMap((each) => each.calls).map((call) => [call.id, call]));
  for (const message of inherited.slice(since && inherited.indexOf(since))) {
    const call = message.role === 'tool' ? calls.get(message.callId) : undefined;
    if (isTurn(message)) history.add('replies', 0, lengthOf(message));
    else history.add(call ? TOOL + clip(call.name, LONGEST_NAME) : 'user', 0, message.text.length, call?.input);
  }
}

interface RunFacts {
  id: string;
  model: string | null;
  project: string | null;
  date: string | null;
}

/** Where a run's money went. `priceOf` is left out for a log of Reins's own, which holds its prices. */
export function explainSpending(
  events: readonly RunEvent[],
  run: RunFacts,
  settings: TrimSetting[],
  priceOf?: (turn: LoggedTurn) => Price | undefined,
): Spending {
  const spending = { ...noSpending(), runs: 1, trims: settings.map((each) => ({ ...each, tokens: 0, cost: 0 })) };
  const { total, trims, curve } = spending;
  const [bySource, resent] = [new Map<string, number>(), new Map<string, number>()];
  const histories = new Map<number | undefined, ReturnType<typeof createHistory>>();
  const results: Sent[] = [];
  let day = run.date?.slice(0, 10) ?? '';
  let price: Price | null = null;
  let counted = 0;

  function credit(source: string, cost: number, again = 0): void {
    bySource.set(source, (bySource.get(source) ?? 0) + Math.max(cost, 0));
    resent.set(source, (resent.get(source) ?? 0) + Math.max(again, 0));
  }

  function onClose(message: Sent): void {
    const { source, tokens, sends, cost, firstCost } = message;
    credit(source, cost, cost - firstCost);
    if (!source.startsWith(TOOL)) return;
    results.push(message);
    for (const trim of trims) {
      if (trim.guard !== 'truncate' || tokens <= trim.limit) continue;
      trim.tokens += (tokens - trim.limit) * sends;
      trim.cost += cost * (1 - trim.limit / tokens);
    }
  }

  function book(parts: Parts, model: string, step: number): void {
    addParts(total, parts);
    addTo(spending.byDay, day, parts);
    addTo(spending.byModel, model, parts);
    if (curve.at(-1)?.step === step) curve.pop();
    curve.push({ step, ...total });
  }

  function bookCall(event: EventOf<'model-replied' | 'model-failed'>): void {
    if (!event.charge) return;
    const turn: LoggedTurn | undefined = event.type === 'model-replied' ? event.message : undefined;
    const { usage, cost } = splitCharge(event.charge);
    const parts = splitCost(cost ?? 0, usage, priceOf && turn ? priceOf(turn) : price);
    day = (new Date(turn?.endedAt ?? NaN).toJSON() as string | null)?.slice(0, 10) ?? day;
    const model = clip(turn?.model ?? run.model ?? '', LONGEST_NAME);
    if (cost === null) {
      spending.unpricedCalls += 1;
      if (model) spending.unpricedModels.add(model);
    } else book(parts, model, event.step);
    if (event.charge.basis !== 'billed' && turn?.costUsd === undefined) spending.estimated += cost ?? 0;
    credit('output', parts.output);
    credit('other', parts.other);

    const isFirst = !histories.has(event.agent);
    const history = histories.get(event.agent) ?? createHistory(trims, onClose);
    if (event.purpose !== 'step' || isBlankTurn(turn)) {
      credit('other', parts.fresh + parts.cached);
      return;
    }
    histories.set(event.agent, history);
    if (turn?.inherited) inherit(history, turn);
    const cachedTokens = Math.min(event.charge.usage.cacheRead ?? 0, usage.input);
    // Some logs put a whole turn's bill on one of its calls, and nothing on the others.
    const prompt = usage.input > 0 ? history.send({ ...parts, tokens: usage.input, cachedTokens }, counted) : 0;
    credit('prompt', prompt, isFirst ? 0 : prompt);
    if (turn) history.add('replies', event.step, lengthOf(turn));
  }

  for (const event of events) {
    const history = histories.get(event.agent);
    if (event.type === 'run-started') price = event.price;
    else if (event.type === 'run-forked') price = event.setup.price;
    else if (event.type === 'turn-wanted') counted = event.input.history;
    else if (event.type === 'model-replied' || event.type === 'model-failed') bookCall(event);
    else if (event.type === 'user-spoke') history?.add('user', event.step, event.text.length);
    else if (event.type === 'call-finished' && event.outcome !== 'skipped') {
      const source = TOOL + clip(event.tool, LONGEST_NAME);
      history?.add(source, event.step, event.text.length, stringifyJson(event.arguments ?? {}));
      if (event.cost > 0) book({ ...noParts(), other: event.cost }, 'Paid tools', event.step);
      credit(source, event.cost);
    }
  }
  for (const history of histories.values()) history.close();

  // Whole billionths, which add up to the total.
  const shares = shareOut(sumParts(total), [...bySource.values()]);
  for (const [index, source] of [...bySource.keys()].entries()) {
    const cost = shares[index] ?? 0;
    if (cost > 0) spending.bySource.set(source, { cost, resent: Math.min(Math.round(resent.get(source) ?? 0), cost) });
  }
  for (const trim of trims)
    Object.assign(trim, { tokens: Math.round(trim.tokens), cost: Math.max(Math.round(trim.cost), 0) });
  if (curve.length > 0) addTo(spending.byProject, run.project ?? '', total);
  const every = Math.ceil(curve.length / MOST_CURVE_POINTS);
  // A copy, since a slice of a name or a date would keep the whole of the log's text in memory.
  return structuredClone({
    ...spending,
    unpricedRuns: Number(spending.unpricedCalls > 0),
    curve: curve.filter((_, index) => (curve.length - 1 - index) % every === 0),
    results: topResults(results).map(({ source, input = '', step, tokens, sends, cost }) => {
      const call = { tool: source.slice(TOOL.length), input: clipLine(input, LONGEST_NAME) };
      return { run: run.id, ...call, step, tokens: Math.round(tokens), sends, cost: Math.round(cost) };
    }),
  });
}
