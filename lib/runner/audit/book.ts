import { LRUCache } from 'lru-cache';
import { recordTape, replay } from '../../analysis/audit/replay';
import { isOffered, type Limits, suggestLimits } from '../../analysis/audit/suggest';
import type { Mark, Stop } from '../../analysis/audit/totals';
import type { RunEvent } from '../../core/events';
import { MEGABYTE } from '../../core/limits';
import type { Tape } from '../../guards/loops/tape';
import type { ActiveGuard } from '../../guards/monitor';
import { GUARDS, type GuardsInput } from '../../guards/registry';
import { SLICE_MS, yieldToEvents } from '../run';
import type { AuditedRun } from './audit';
import { auditGuards } from './guards';

/** Runs up to this much text stay in memory with their tapes. The rest are packed, and unpacked to be judged. */
const IN_MEMORY = 64 * MEGABYTE;
const REMEMBERED_SETTINGS = 128;

type Entry = Omit<AuditedRun, 'events'> & { events: RunEvent[] | Blob; tape?: Tape; size: number };

export interface Job {
  signal: AbortSignal;
  onProgress(share: number): void;
}

const pack = (text: string) =>
  new Response(new Response(text).body?.pipeThrough(new CompressionStream('deflate'))).blob();
const unpack = (packed: Blob): Promise<RunEvent[]> =>
  new Response(packed.stream().pipeThrough(new DecompressionStream('deflate'))).json();

export function guardsInput(limits: Limits): GuardsInput {
  return Object.fromEntries(Object.entries(limits).map(([id, { on, options }]) => [id, on && options]));
}

/** Gives other messages a turn every few milliseconds, and throws once the work is no longer wanted. */
export function createPacer({ signal, onProgress }: Job) {
  let sliceEnd = performance.now() + SLICE_MS;
  return async (share: number): Promise<void> => {
    if (performance.now() > sliceEnd) {
      onProgress(share);
      await yieldToEvents();
      sliceEnd = performance.now() + SLICE_MS;
    }
    signal.throwIfAborted();
  };
}

/** The runs on the Audit screen, which it judges again and again. */
export function createBook() {
  const entries: Entry[] = [];
  const verdicts = new LRUCache<string, (Stop | null)[]>({ max: REMEMBERED_SETTINGS });
  let inMemory = 0;

  async function open(index: number): Promise<AuditedRun & { tape?: Tape }> {
    const entry = entries[index];
    if (!entry) throw new Error('That run is no longer open.');
    return { ...entry, events: entry.events instanceof Blob ? await unpack(entry.events) : entry.events };
  }

  function stopOf({ events, countTokens, tape }: AuditedRun & { tape?: Tape }, guards: ActiveGuard[]): Stop | null {
    const { stop, savedTokens, savedUsd } = replay(events, guards, countTokens, tape);
    if (stop?.crashed) throw new Error(stop.message);
    return stop ? { guard: stop.guard, step: stop.step, savedTokens, savedUsd } : null;
  }

  /** The guards of these limits, and what is known so far of their verdicts. */
  function benchFor(limits: Limits) {
    const guards = auditGuards(guardsInput(limits));
    const key = JSON.stringify(guards.map(({ guard, options }) => [guard.id, options]));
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
        stops[index] = stopOf(await open(index), guards);
      }
      yield stops[index];
    }
  }

  async function judge(limits: Limits, job: Job, indexes = [...entries.keys()]): Promise<(Stop | null)[]> {
    const stops: (Stop | null)[] = [];
    for await (const stop of judging(limits, indexes, job)) stops.push(stop);
    return stops;
  }

  return {
    open,
    judge,
    count: () => entries.length,

    /** Judges the run at once, while its events are at hand. */
    async add(run: AuditedRun, limits: Limits, fileBytes = 0): Promise<void> {
      const text = JSON.stringify(run.events);
      // Reading a huge file takes memory enough by itself.
      const stays = Math.max(inMemory + text.length, fileBytes) <= IN_MEMORY;
      const events = stays ? run.events : await pack(text);
      const tape = stays ? recordTape(run.events, run.countTokens) : undefined;
      const { guards, stops } = benchFor(limits);
      stops[entries.length] = stopOf({ ...run, tape }, guards);
      entries.push({ ...run, tape, events, size: stays ? text.length : 0 });
      inMemory += stays ? text.length : 0;
    },

    keepFirst(count: number): void {
      if (count < entries.length) verdicts.clear();
      for (const { size } of entries.splice(count)) inMemory -= size;
    },

    suggest(marks: readonly (Mark | undefined)[], { signal, onProgress }: Job): Promise<Limits> {
      const marked = (mark: Mark) => [...entries.keys()].filter((index) => marks[index] === mark);
      const [good, bad] = [marked('good'), marked('bad')];
      const quiet = { signal, onProgress() {} };
      // A limit in dollars or seconds says nothing about runs that have neither.
      const isKnown = { usd: 'costUsd', seconds: 'ms' } as const;
      const guards = GUARDS.filter(isOffered).filter(({ dial: { unit } = {} }) =>
        good.every((index) => !unit || entries[index]?.summary[isKnown[unit]] !== null),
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
