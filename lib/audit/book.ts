import { LRUCache } from 'lru-cache';
import { stringifyJson } from '../core/json';
import type { ActiveGuard } from '../guards/monitor';
import { GUARDS, type GuardsInput } from '../guards/registry';
import { createYielder } from '../run/time-slice';
import type { AuditedRun } from './audit';
import { auditGuards } from './guards';
import { recordTape, replay } from './replay';
import { createShelf, type OpenRun } from './shelf';
import { isOffered, type Limits, suggestLimits } from './suggest';
import type { Mark, Stop } from './totals';

const REMEMBERED_SETTINGS = 128;

export interface Job {
  signal: AbortSignal;
  onProgress(share: number): void;
}

export function guardsInput(limits: Limits): GuardsInput {
  return Object.fromEntries(Object.entries(limits).map(([id, { on, options }]) => [id, on && options]));
}

/** Gives other messages a turn every few milliseconds, and throws once the work is no longer wanted. */
export function createPacer({ signal, onProgress }: Job) {
  const yieldIfDue = createYielder();
  return async (share: number): Promise<void> => {
    const pause = yieldIfDue();
    if (pause) {
      onProgress(share);
      await pause;
    }
    signal.throwIfAborted();
  };
}

function stopOf({ events, countTokens, tape }: OpenRun, guards: ActiveGuard[]): Stop | null {
  const { stop, savedTokens, savedUsd } = replay(events, guards, countTokens, tape);
  if (stop?.crashed) throw new Error(stop.message);
  return stop ? { guard: stop.guard, step: stop.step, savedTokens, savedUsd } : null;
}

/** The runs on the Audit screen, which it judges again and again. */
export function createBook() {
  const shelf = createShelf();
  const verdicts = new LRUCache<string, (Stop | null)[]>({ max: REMEMBERED_SETTINGS });
  const everyRun = () => Array.from({ length: shelf.count() }, (_, index) => index);

  /** The guards of these limits, and what is known so far of their verdicts. */
  function benchFor(limits: Limits) {
    const guards = auditGuards(guardsInput(limits));
    const key = stringifyJson(guards.map(({ guard, options }) => [guard.id, options]));
    const stops = verdicts.get(key) ?? [];
    verdicts.set(key, stops);
    return { guards, stops };
  }

  async function* judging(limits: Limits, indexes: number[], job: Job): AsyncGenerator<Stop | null> {
    const { guards, stops } = benchFor(limits);
    const pace = createPacer(job);
    for (const [done, index] of indexes.entries()) {
      if (stops[index] === undefined) {
        await pace(done / indexes.length);
        stops[index] = stopOf(await shelf.open(index), guards);
      }
      yield stops[index];
    }
  }

  async function judge(limits: Limits, job: Job, indexes = everyRun()): Promise<(Stop | null)[]> {
    const stops: (Stop | null)[] = [];
    for await (const stop of judging(limits, indexes, job)) stops.push(stop);
    return stops;
  }

  return {
    open: shelf.open,
    count: shelf.count,
    judge,

    /** The verdicts under each of many settings. A packed run is unpacked and read once for them all. */
    async judgeEach(settings: Limits[], job: Job): Promise<(Stop | null)[][]> {
      const benches = settings.map(benchFor);
      const pace = createPacer(job);
      for (const index of everyRun()) {
        const unjudged = benches.filter(({ stops }) => stops[index] === undefined);
        if (unjudged.length === 0) continue;
        const run = await shelf.open(index);
        run.tape ??= recordTape(run.events, run.countTokens);
        for (const { guards, stops } of unjudged) {
          await pace(index / shelf.count());
          stops[index] = stopOf(run, guards);
        }
      }
      return benches.map(({ stops }) => stops);
    },

    /** Judges the run at once, while its events are at hand. */
    async add(run: AuditedRun, limits: Limits, fileBytes = 0): Promise<void> {
      const kept = await shelf.add(run, fileBytes);
      const { guards, stops } = benchFor(limits);
      stops[shelf.count() - 1] = stopOf(kept, guards);
    },

    keepFirst(count: number): void {
      if (count < shelf.count()) verdicts.clear();
      shelf.keepFirst(count);
    },

    suggest(marks: readonly (Mark | undefined)[], { signal, onProgress }: Job): Promise<Limits> {
      const marked = (mark: Mark) => everyRun().filter((index) => marks[index] === mark);
      const [good, bad] = [marked('good'), marked('bad')];
      const summaries = shelf.summaries();
      const quiet = { signal, onProgress() {} };
      // A limit in dollars or seconds says nothing about runs that have neither.
      const isKnown = { usd: 'costUsd', seconds: 'ms' } as const;
      const guards = GUARDS.filter(isOffered).filter(({ dial: { unit } = {} }) =>
        good.every((index) => !unit || summaries[index]?.[isKnown[unit]] !== null),
      );
      async function harm(limits: Limits): Promise<string | undefined> {
        for await (const stop of judging(limits, good, quiet)) if (stop) return stop.guard;
        return undefined;
      }
      const catches = async (limits: Limits) => (await judge(limits, quiet, bad)).filter(Boolean).length;
      return suggestLimits(guards, { harm, catches }, onProgress);
    },
  };
}
