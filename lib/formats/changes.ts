import { isJsonObject } from '../core/json';
import { type Path, valueAt, withValueAt } from '../core/paths';

/** A path and its new value. Without a value, what is there is removed. */
export type Change = [path: Path, value?: unknown];

export function changesBetween(before: unknown, after: unknown, path: Path = []): Change[] {
  if (after === undefined) return before === undefined ? [] : [[path]];
  const within = (keys: Iterable<string | number>) =>
    [...keys].flatMap((key) => changesBetween(valueAt(before, [key]), valueAt(after, [key]), [...path, key]));
  if (isJsonObject(before) && isJsonObject(after))
    return within(new Set([...Object.keys(before), ...Object.keys(after)]));
  if (Array.isArray(before) && Array.isArray(after) && after.length >= before.length) return within(after.keys());
  return before === after ? [] : [[path, after]];
}

export function applyChanges(base: unknown, changes: readonly Change[]): unknown {
  return changes.reduce((value, [path, next]) => withValueAt(value, path, next), base);
}
