import { stemmer } from 'stemmer';
import { WORDS } from './vocabulary';
import { wordsOf } from './words';

const LONGEST_WORD = 30;

const SYNONYMS = new Map([...WORDS.terms.synonyms].map((pair) => pair.split(':') as [string, string]));

export const stemOf = (word: string): string => (word.length > LONGEST_WORD ? word : stemmer(word));

const carriesMeaning = (word: string) => !WORDS.terms.stopWords.has(word) && !/^(?:\d+|[a-z])$/.test(word);

/** The words of a text that carry meaning, in a form in which "orders", "order" and the Chinese for it are one. */
export function termsOf(text: string): Set<string> {
  const words = wordsOf(text).filter(carriesMeaning);
  return new Set(words.map((word) => stemOf(SYNONYMS.get(word) ?? SYNONYMS.get(stemOf(word)) ?? word)));
}

export function overlap(terms: ReadonlySet<string>, others: ReadonlySet<string>): number {
  let shared = 0;
  for (const term of terms) if (others.has(term)) shared += 1;
  return shared;
}
