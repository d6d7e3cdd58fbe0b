import { clip } from '@/lib/core/format';
import { valueAt } from '@/lib/core/paths';
import type { Problem } from '@/lib/scenario/validation/problems';
import { childOf, formOf, type Schema, schemaAt, titleOf } from './schema';

/** A problem with its place named as the forms name it, which count from 1. */
export function problemInWords(root: Schema, input: unknown, { path, message }: Problem): string {
  const names = path.flatMap((key, depth) => {
    const parent = schemaAt(root, path.slice(0, depth));
    const next = path[depth + 1];
    if (typeof key === 'number' || (depth === 0 && key === 'guards' && next)) return [];
    const title = formOf(parent).properties ? titleOf(childOf(parent, key), key) : key;
    if (typeof next !== 'number') return title;
    const name = depth === 0 && valueAt(input, [key, next, 'name']);
    return name && typeof name === 'string' ? name : `${title.replace(/s$/, '')} ${next + 1}`;
  });
  if (names.length === 0) return message;
  const goesOn = /^(is|has|must) /.test(message);
  return `${clip(names.join(' › '), 200)}${goesOn ? '' : ':'} ${message}`;
}
