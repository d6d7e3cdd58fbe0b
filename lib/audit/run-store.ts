import type { RunEvent } from '../core/events';
import { readJson, stringifyJson } from '../core/json';
import { MEGABYTE } from '../core/limits';
import type { Observations } from '../guards/loops/recording';
import type { AuditedRun } from './audit';
import { recordTape } from './tape';

/** Runs up to this much text stay in memory with their tapes. The rest are packed, and unpacked to be judged. */
const IN_MEMORY = 48 * MEGABYTE;
/** Reading a larger file takes memory enough by itself, so all its runs are packed. */
const LARGEST_LOOSE_FILE = 32 * MEGABYTE;
/** Runs are compressed in bundles, since each compressor holds memory until it is garbage-collected. */
const BUNDLE_LENGTH = MEGABYTE;

export type OpenRun = AuditedRun & { tape?: Observations };

/** The events of several runs as JSON: loose while it fills, then packed. */
interface Bundle {
  content: string[] | Blob;
  length: number;
}

type Stored = { events: RunEvent[]; tape: Observations; size: number } | { bundle: Bundle; at: number };

const pack = (texts: string[]) =>
  new Response(new Response(texts.join('\n')).body?.pipeThrough(new CompressionStream('deflate'))).blob();
const unpack = async (packed: Blob) =>
  (await new Response(packed.stream().pipeThrough(new DecompressionStream('deflate'))).text()).split('\n');

/** Keeps any number of runs in bounded memory. */
export function createRunStore() {
  const entries: { run: Omit<AuditedRun, 'events'>; stored: Stored }[] = [];
  let inMemory = 0;
  let filling: Bundle = { content: [], length: 0 };
  let unpacked: { packed: Blob; texts: Promise<string[]> } | undefined;

  async function addToBundle(text: string): Promise<Stored> {
    if (filling.content instanceof Blob) filling = { content: [], length: 0 };
    const bundle = filling;
    const texts = await readBundle(bundle);
    const at = texts.push(text) - 1;
    bundle.length += text.length;
    if (bundle.length >= BUNDLE_LENGTH) bundle.content = await pack(texts);
    return { bundle, at };
  }

  function readBundle({ content }: Bundle): string[] | Promise<string[]> {
    if (!(content instanceof Blob)) return content;
    if (unpacked?.packed !== content) unpacked = { packed: content, texts: unpack(content) };
    return unpacked.texts;
  }

  return {
    summaries: () => entries.map(({ run }) => run.summary),
    spendings: () => entries.map(({ run }) => run.spending),
    count: () => entries.length,

    async add({ events, ...run }: AuditedRun, fileBytes: number): Promise<OpenRun> {
      const text = stringifyJson(events);
      const stays = inMemory + text.length <= IN_MEMORY && fileBytes <= LARGEST_LOOSE_FILE;
      const tape = stays ? recordTape(events, run.countTokens) : undefined;
      entries.push({ run, stored: tape ? { events, tape, size: text.length } : await addToBundle(text) });
      inMemory += stays ? text.length : 0;
      return { ...run, events, tape };
    },

    async open(index: number): Promise<OpenRun> {
      const entry = entries[index];
      if (!entry) throw new Error('That run is no longer open.');
      const { run, stored } = entry;
      if ('events' in stored) return { ...run, events: stored.events, tape: stored.tape };
      return { ...run, events: readJson((await readBundle(stored.bundle))[stored.at] ?? '') };
    },

    keepFirst(count: number): void {
      for (const { stored } of entries.splice(count)) inMemory -= 'size' in stored ? stored.size : 0;
    },
  };
}
