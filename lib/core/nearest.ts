import { closest } from 'fastest-levenshtein';

const LONGEST_NAME = 128;

/** The known name that a mistyped one most likely meant. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  return known.length > 0 ? closest(name.slice(0, LONGEST_NAME).toLowerCase(), known) : undefined;
}

/** A sentence to add to a message, with the space before it. Empty when no name is known. */
export function didYouMean(name: string, known: readonly string[]): string {
  const meant = nearest(name, known);
  return meant === undefined ? '' : ` Did you mean "${meant}"?`;
}
