import { stringifyJson } from '../../core/json';
import { draw } from '../../core/random';
import type { Draft } from '../storage/database';

type Contents = Pick<Draft, 'input' | 'lesson' | 'yaml' | 'typed'>;

const workIn = ({ input, lesson, yaml, typed }: Contents) =>
  stringifyJson([input, lesson, typed, yaml?.pending ? yaml.text : null]);

export const hashImported = (imported: Contents) => draw(0, workIn(imported), imported.yaml?.text ?? '').toString(36);

/** The drafts that the same link or file made before: one that is still as it came, and one that has been edited. */
export function findCopies(imported: Contents, drafts: readonly Draft[]): { untouched?: Draft; edited?: Draft } {
  const [hash, work] = [hashImported(imported), workIn(imported)];
  const copies = drafts.filter(({ arrivedAs }) => arrivedAs === hash);
  return {
    untouched: copies.find((copy) => workIn(copy) === work),
    edited: copies.find((copy) => workIn(copy) !== work),
  };
}
