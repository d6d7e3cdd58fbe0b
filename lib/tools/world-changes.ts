import { isDeeperThan, isJsonObject, type Json, sortedJson } from '../core/json';
import { LIMITS } from '../core/limits';
import { valueAt } from '../core/paths';
import type { WorldChange } from '../core/tool';
import type { World } from './schema';

/** Checked by hand, since the sandbox's thread loads no schemas. */
export function isWorld(value: Json | undefined): value is World {
  if (!isJsonObject(value) || isDeeperThan(value, LIMITS.depth)) return false;
  return Object.entries(value).every(([name, collection]) => /^[^/]+$/.test(name) && isJsonObject(collection));
}

const keysOf = (one = {}, other = {}) => [...new Set([...Object.keys(one), ...Object.keys(other)])];

/** Each entry that was created, changed or deleted. */
export function changesBetween(old: World, current: World): WorldChange[] {
  return keysOf(old, current).flatMap((name) =>
    keysOf(old[name], current[name]).flatMap((key): WorldChange[] => {
      const [before, after] = [old, current].map((world) => valueAt(world, [name, key]) as Json | undefined);
      const path = `${name}/${key}`;
      if (before === undefined) return [{ path, after }];
      if (after === undefined) return [{ path, before }];
      return sortedJson(before) === sortedJson(after) ? [] : [{ path, before, after }];
    }),
  );
}
