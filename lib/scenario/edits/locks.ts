import { unlessInvalid } from '../../core/errors';
import { type Path, valueAt } from '../../core/paths';
import { isSameValue } from './changes';
import { itemName, resolvePath } from './dotted-path';

/** A scenario, as written or with its defaults filled in. */
interface Lockable {
  lesson?: { locked?: string[] };
}

const ALWAYS_LOCKED = ['expect', 'lesson', 'seed'];

/** The lists whose items are known by name, wherever they stand. */
const NAMED_LISTS = ['tools', 'agents', 'stages'];

const isNamedItem = ([list, item]: Path) => NAMED_LISTS.includes(String(list)) && item !== undefined;

/** The path with a name in place of the index of a tool, agent or stage. */
function byName(root: unknown, path: Path): Path {
  const item = isNamedItem(path) && typeof path[1] === 'number' && valueAt(root, path.slice(0, 2));
  return item ? path.with(1, itemName(item)) : path;
}

function locksOf(base: Lockable): Path[] {
  if (!base.lesson) return [];
  return [...new Set([...ALWAYS_LOCKED, ...(base.lesson.locked ?? [])])].flatMap((dotted) => {
    // A lesson that is still being written may name what is not there. Checking the scenario says so.
    const path = unlessInvalid(() => resolvePath(base, dotted));
    return path ? [byName(base, path)] : [];
  });
}

const startsWith = (path: Path, start: Path) => start.every((key, depth) => String(key) === String(path[depth]));

/** Whether removing what is at `path` would take something locked with it. Indexes in `path` are those of `attempt`. */
export function holdsLock(base: Lockable, path: Path, attempt: unknown = base): boolean {
  const named = byName(attempt, path);
  return locksOf(base).some((lock) => startsWith(lock, named) || startsWith(named, lock));
}

/** Whether the control at `path` is locked. Indexes in `path` are those of `attempt`. */
export function isLocked(base: Lockable, path: Path, attempt: unknown = base): boolean {
  // Under another name, a tool would be rid of its locks.
  if (isNamedItem(path) && path[2] === 'name') return holdsLock(base, path.slice(0, 2), attempt);
  const named = byName(attempt, path);
  return locksOf(base).some((lock) => startsWith(named, lock));
}

/** What a lock covers. A named item that is gone gives undefined, which nothing within one that is there does. */
function lockedValue(root: unknown, lock: Path): unknown {
  if (!isNamedItem(lock)) return valueAt(root, lock);
  const list = valueAt(root, lock.slice(0, 1));
  const item = Array.isArray(list) ? list.find((each) => itemName(each) === lock[1]) : undefined;
  return item && [valueAt(typeof item === 'string' ? { name: item } : item, lock.slice(2))];
}

/** The locked paths at which the attempt differs from the lesson as it was set. */
export function changesToLocked(base: Lockable, attempt: unknown): string[] {
  return locksOf(base)
    .filter((lock) => !isSameValue(lockedValue(base, lock), lockedValue(attempt, lock)))
    .map((lock) => lock.join('.'));
}
