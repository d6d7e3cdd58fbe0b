import { isJsonObject } from './json';

export type Path = readonly (string | number)[];

function childOf(parent: unknown, key: string | number): unknown {
  return typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key)
    ? Reflect.get(parent, key)
    : undefined;
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce(childOf, root);
}

/** A copy with one value changed, or removed when it is undefined. Missing maps on the way are made. */
export function withValueAt<Root>(root: Root, path: Path, value: unknown): Root {
  const [key, ...rest] = path;
  if (key === undefined) return value as Root;
  const child = withValueAt(childOf(root, key), rest, value);
  if (typeof key === 'number') {
    const list = Array.isArray(root) ? root : [];
    return (child === undefined ? list.toSpliced(key, 1) : list.toSpliced(key, 1, child)) as Root;
  }
  const map = isJsonObject(root) ? root : {};
  if (child !== undefined) return { ...map, [key]: child } as Root;
  return Object.fromEntries(Object.entries(map).filter(([name]) => name !== key)) as Root;
}

export const startsWith = (path: Path, prefix: Path): boolean => prefix.every((key, index) => path[index] === key);

/** Whether a dotted path, such as `model.price.input`, is `outer` or lies within it. */
export const isWithin = (dotted: string, outer: string): boolean => `${dotted}.`.startsWith(`${outer}.`);

export function formatPath(path: Path): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
}
