type Key = string | number;

interface Memory<Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): void;
}

const SIZE = 10_000;

/** A map that keeps at least its latest `size` entries and at most twice as many, so that a long run stays small. */
export function createMemory<Value>(size = SIZE): Memory<Value> {
  let young = new Map<Key, Value>();
  let old: Map<Key, Value> | undefined;
  return {
    get: (key) => young.get(key) ?? old?.get(key),
    set(key, value) {
      if (young.set(key, value).size >= size) [old, young] = [young, new Map()];
    },
  };
}

/**
 * When each of many hashes was last seen. Every word and line of a run comes through here, and an open-addressed table is
 * several times as quick as a `Map`. It forgets as a memory does.
 */
export interface Sightings {
  /** Pairs of a hash and a time. The time 0 marks a free pair. */
  young: number[];
  old?: number[];
  size: number;
}

const tableOf = (pairs: number) => new Array<number>(2 * pairs).fill(0);

export const noSightings = (): Sightings => ({ young: tableOf(16), old: undefined, size: 0 });

function placeIn(table: number[], hash: number): number {
  const mask = table.length - 1;
  let place = (hash << 1) & mask;
  while (table[place + 1] !== 0 && table[place] !== hash) place = (place + 2) & mask;
  return place;
}

function makeRoom(sightings: Sightings): void {
  const { young, size } = sightings;
  if (size >= SIZE) return void Object.assign(sightings, { young: tableOf(young.length / 2), old: young, size: 0 });
  const table = tableOf(2 * young.length);
  for (let from = 0; from < young.length; from += 2) {
    const [hash = 0, time = 0] = [young[from], young[from + 1]];
    if (time === 0) continue;
    const place = placeIn(table, hash);
    table[place] = hash;
    table[place + 1] = time;
  }
  sightings.young = table;
}

/** The time at which a hash was last seen, or 0. */
export function lastSeen({ young, old }: Sightings, hash: number): number {
  return young[placeIn(young, hash) + 1] || (old?.[placeIn(old, hash) + 1] ?? 0);
}

/** Notes a hash, and gives the time at which it was seen before, or 0. */
export function see(sightings: Sightings, hash: number, time = 1): number {
  const { young, old } = sightings;
  const place = placeIn(young, hash);
  const before = young[place + 1];
  young[place] = hash;
  young[place + 1] = time;
  if (before) return before;
  if (++sightings.size * 4 >= young.length) makeRoom(sightings);
  return old?.[placeIn(old, hash) + 1] ?? 0;
}

/** Makes a test that is true the first time it is given each hash. */
export function createFirstSight(): (hash: number) => boolean {
  const sightings = noSightings();
  return (hash) => see(sightings, hash) === 0;
}

const LONGEST_NAME = 160;

/** Tools and fields have few names, so each is judged once, by its start. */
export function remembering<Verdict>(judge: (name: string) => Verdict): (name: string) => Verdict {
  const verdicts = createMemory<[Verdict]>(1000);
  return (whole) => {
    const name = whole.slice(0, LONGEST_NAME);
    const known = verdicts.get(name);
    if (known) return known[0];
    const verdict = judge(name);
    verdicts.set(name, [verdict]);
    return verdict;
  };
}
