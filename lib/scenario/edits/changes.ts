import { isJsonObject, isSameJson } from '../../core/json';
import { type Path, startsWith, valueAt, withValueAt } from '../../core/paths';
import type { ScenarioInput } from '../schema';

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

export const isSameValue = (one: unknown, other: unknown): boolean => changesBetween(one, other).length === 0;

/**
 * Whether one change lies inside an earlier one, which `changesBetween` never makes. A link that holds many such
 * changes would copy a large value again for each.
 */
export function overlap(changes: readonly Change[]): boolean {
  return changes.some(([path], index) => changes.slice(0, index).some(([earlier]) => startsWith(path, earlier)));
}

export function applyChanges(base: unknown, changes: readonly Change[]): unknown {
  return changes.reduce((value, [path, next]) => withValueAt(value, path, next), base);
}

const IGNORED: readonly string[] = [
  'guards',
  'name',
  'version',
  'variants',
  'cases',
  'repeats',
  'budgetUsd',
  'approvals',
  'propose',
];

/** Whether two scenarios differ in anything that a run reads, besides their guards. */
export function differsBeyondGuards(one: ScenarioInput, other: ScenarioInput): boolean {
  const keys = new Set([...Object.keys(one), ...Object.keys(other)]) as Set<keyof ScenarioInput>;
  return [...keys].some(
    (key) => !IGNORED.includes(key) && one[key] !== other[key] && !isSameJson(one[key], other[key]),
  );
}
