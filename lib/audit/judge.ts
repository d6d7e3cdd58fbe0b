import { LRUCache } from 'lru-cache';
import { stringifyJson } from '../core/json';
import type { ActiveGuard } from '../guards/monitor';
import { GUARDS, type GuardsInput } from '../guards/registry';
import { judgeLog } from '../run/replay';
import { createYielder } from '../run/time-slice';
import type { AuditedRun } from './audit';
import { auditGuards } from './guards';
import { createRunStore, type OpenRun } from './run-store';
import { isOffered, type Limits, suggestLimits } from './suggest';
import { recordTape } from './tape';
import type { Mark, Stop } from './totals';

const REMEMBERED_SETTINGS = 128;

export interface TaskControls {
  signal: AbortSignal;
  onProgress(share: number): void;
}

export function guardsInput(limits: Limits): GuardsInput {
  return Object.fromEntries(Object.entries(limits).map(([id, { on, options }]) => [id, on && options]));
}

/** Gives a function to await in a long task. It yields and reports progress now and then, and throws once cancelled. */
export function createPacer({ signal, onProgress }: TaskControls) {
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

function findStop({ events, countTokens, tape }: OpenRun, guards: ActiveGuard[]): Stop | null {
  const { stop, savedTokens, savedUsd } = judgeLog(events, guards, countTokens, tape);
  if (stop?.crashed) throw new Error(stop.message);
  return stop ? { guard: stop.guard, step: stop.step, savedTokens, savedUsd } : null;
}

/** Holds the runs on the Audit screen, and judges them under any limits. Verdicts are cached by setting. */
export function createJudge() {
  const runs = createRunStore();
  const verdicts = new LRUCache<string, (Stop | null)[]>({ max: REMEMBERED_SETTINGS });
  const everyRun = () => Array.from({ length: runs.count() }, (_, index) => index);

  /** The guards of these limits, and what is known so far of their verdicts. */
  function settingFor(limits: Limits) {
    const guards = auditGuards(guardsInput(limits));
    const key = stringifyJson(guards.map(({ guard, options }) => [guard.id, options]));
    const stops = verdicts.get(key) ?? [];
    verdicts.set(key, stops);
    return { guards, stops };
  }

  async function* judging(limits: Limits, indexes: number[], task: TaskControls): AsyncGenerator<Stop | null> {
    const { guards, stops } = settingFor(limits);
    const pace = createPacer(task);
    for (const [done, index] of indexes.entries()) {
      if (stops[index] === undefined) {
        await pace(done / indexes.length);
        stops[index] = findStop(await runs.open(index), guards);
      }
      yield stops[index];
    }
  }

  async function judge(limits: Limits, task: TaskControls, indexes = everyRun()): Promise<(Stop | null)[]> {
    const stops: (Stop | null)[] = [];
    for await (const stop of judging(limits, indexes, task)) stops.push(stop);
    return stops;
  }

  return {
    open: runs.open,
    count: runs.count,
    spendings: runs.spendings,
    judge,

    /** The verdicts under each of many settings. A packed run is unpacked and read once for them all. */
    async judgeEach(settings: Limits[], task: TaskControls): Promise<(Stop | null)[][]> {
      const cached = settings.map(settingFor);
      const pace = createPacer(task);
      for (const index of everyRun()) {
        const unjudged = cached.filter(({ stops }) => stops[index] === undefined);
        if (unjudged.length === 0) continue;
        const run = await runs.open(index);
        run.tape ??= recordTape(run.events, run.countTokens);
        for (const { guards, stops } of unjudged) {
          await pace(index / runs.count());
          stops[index] = findStop(run, guards);
        }
      }
      return cached.map(({ stops }) => stops);
    },

    /** Judges the run at once, while its events are at hand. */
    async add(run: AuditedRun, limits: Limits, fileBytes = 0): Promise<void> {
      const kept = await runs.add(run, fileBytes);
      const { guards, stops } = settingFor(limits);
      stops[runs.count() - 1] = findStop(kept, guards);
    },

    keepFirst(count: number): void {
      if (count < runs.count()) verdicts.clear();
      runs.keepFirst(count);
    },

    suggest(marks: readonly (Mark | undefined)[], { signal, onProgress }: TaskControls): Promise<Limits> {
      const marked = (mark: Mark) => everyRun().filter((index) => marks[index] === mark);
      const [good, bad] = [marked('good'), marked('bad')];
      const summaries = runs.summaries();
      const quiet = { signal, onProgress() {} };
      // A limit in dollars or seconds is set from the good runs that have them.
      const isKnown = { usd: 'costUsd', seconds: 'ms' } as const;
      const guards = GUARDS.filter(isOffered).filter(
        ({ dial: { unit } = {} }) => !unit || good.some((index) => summaries[index]?.[isKnown[unit]] !== null),
      );
      async function findFalseStop(limits: Limits): Promise<string | undefined> {
        for await (const stop of judging(limits, good, quiet)) if (stop) return stop.guard;
        return undefined;
      }
      const countCaught = async (limits: Limits) => (await judge(limits, quiet, bad)).filter(Boolean).length;
      return suggestLimits(guards, { findFalseStop, countCaught }, onProgress);
    },
  };
}
