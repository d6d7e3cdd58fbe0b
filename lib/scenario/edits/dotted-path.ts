import { InputError } from '../../core/errors';
import { LIMITS, tooDeep } from '../../core/limits';
import { didYouMean } from '../../core/nearest';
import { formatPath, isWithin, type Path, valueAt } from '../../core/paths';

export const itemName = (item: unknown) => String(typeof item === 'string' ? item : valueAt(item, ['name']));

/** In a list, a segment is an index or an item's name. A name or a key that exists may itself hold dots. */
export function resolvePath(root: unknown, dotted: string): Path {
  const path: (string | number)[] = [];
  for (let rest = dotted; rest !== ''; ) {
    if (path.length >= LIMITS.depth) throw tooDeep('The path of a setting');
    const parent = valueAt(root, path) ?? (path.join() === 'tools' ? [] : undefined);
    const names = Array.isArray(parent) ? parent.map(itemName) : Object.keys(Object(parent));
    const known = names.filter((name) => isWithin(rest, name)).sort((a, b) => b.length - a.length)[0];
    const segment = known ?? rest.split('.', 1).join('');
    if (!Array.isArray(parent)) path.push(segment);
    else if (known !== undefined) path.push(names.indexOf(known));
    else if (/^\d+$/.test(segment) && Number(segment) <= parent.length) path.push(Number(segment));
    else {
      const hint = path.join() === 'tools' ? didYouMean(segment, names) : '';
      throw new InputError(`${dotted}: there is no "${segment}" in ${formatPath(path)}.${hint}`);
    }
    rest = rest.slice(segment.length + 1);
  }
  return path;
}

/** Undefined for a path that leads nowhere, which the scenario's check reports. */
export function tryResolve(input: unknown, dotted: string): Path | undefined {
  try {
    return resolvePath(input, dotted);
  } catch {
    return undefined;
  }
}
