type Key = string | number;

export interface Memory<Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): void;
}

/** A map that keeps at least its latest `size` entries and at most twice as many, so that a long run stays small. */
export function createMemory<Value>(size = 10_000): Memory<Value> {
  let young = new Map<Key, Value>();
  let old = new Map<Key, Value>();
  return {
    get: (key) => young.get(key) ?? old.get(key),
    set(key, value) {
      if (young.set(key, value).size >= size) [old, young] = [young, new Map()];
    },
  };
}

/** Makes a test that is true the first time it is given each key. */
export function createFirstSight(): (key: Key) => boolean {
  const seen = createMemory<true>();
  return (key) => {
    if (seen.get(key)) return false;
    seen.set(key, true);
    return true;
  };
}
