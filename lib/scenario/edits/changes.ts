import { isJsonObject } from '../../core/json';
import { type Path, valueAt, withValueAt } from '../../core/paths';

/** A path and its new value. Without a value, what is there is removed. */
type Change = [path: Path, value?: unknown];

/** Changes keep old keys in place and add new ones last. A model reads keys in order, so another order matters. */
function keepsOrder(before: object, after: object): boolean {
  const keys = Object.keys(after);
  const patched = Object.keys({ ...before, ...after }).filter((key) => Object.hasOwn(after, key));
  return patched.every((key, index) => key === keys[index]);
}

/** The changes that give `after` exactly, but for the order of its top-level keys. */
export function changesBetween(before: unknown, after: unknown, path: Path = []): Change[] {
  if (after === undefined) return before === undefined ? [] : [[path]];
  const within = (keys: Iterable<string | number>) =>
    [...keys].flatMap((key) => changesBetween(valueAt(before, [key]), valueAt(after, [key]), [...path, key]));
  if (isJsonObject(before) && isJsonObject(after) && (path.length === 0 || keepsOrder(before, after)))
    return within(new Set([...Object.keys(before), ...Object.keys(after)]));
  if (Array.isArray(before) && Array.isArray(after) && after.length >= before.length) return within(after.keys());
  return before === after ? [] : [[path, after]];
}

/** True of no list that `changesBetween` makes. Each change inside a large earlier one would copy it again. */
export function overlap(changes: readonly Change[]): boolean {
  return changes.some(([path], index) =>
    changes.slice(0, index).some(([earlier]) => earlier.every((key, depth) => key === path[depth])),
  );
}

export function applyChanges(base: unknown, changes: readonly Change[]): unknown {
  return changes.reduce((value, [path, next]) => withValueAt(value, path, next), base);
}
