export interface Memory<Value> {
  get(key: string | number): Value | undefined;
  set(key: string | number, value: Value): void;
}

const SIZE = 10_000;

/** A map that keeps at least its latest `size` entries and at most twice as many, so that a long run stays small. */
export function createMemory<Value>(size = SIZE): Memory<Value> {
  let young = new Map<string | number, Value>();
  let old: typeof young | undefined;
  return {
    get: (key) => young.get(key) ?? old?.get(key),
    set(key, value) {
      if (young.set(key, value).size >= size) [old, young] = [young, new Map()];
    },
  };
}

/** Makes a test that is true the first time it is given each hash. */
export function createFirstSight(): (hash: number) => boolean {
  const seen = createMemory<true>();
  return (hash) => {
    if (seen.get(hash)) return false;
    seen.set(hash, true);
    return true;
  };
}

const LONGEST_NAME = 160;

/** Tools and fields have few names, so each is read once. */
export function memoise<Value>(read: (name: string) => Value): (name: string) => Value {
  const values = createMemory<[Value]>(1000);
  return (whole) => {
    const name = whole.slice(0, LONGEST_NAME);
    const known = values.get(name);
    if (known) return known[0];
    const value = read(name);
    values.set(name, [value]);
    return value;
  };
}
