import { closest } from 'fastest-levenshtein';

const LONGEST_NAME = 128;

/** The known name that a mistyped one most likely meant. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  return known.length > 0 ? closest(name.slice(0, LONGEST_NAME).toLowerCase(), known) : undefined;
}
