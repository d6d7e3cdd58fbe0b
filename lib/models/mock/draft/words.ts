import { stemOf, termsOf } from '../../../text/terms';
import { WORDS } from '../../../text/vocabulary';
import { isChinese } from '../../../text/words';

export const TASK = WORDS.tasks;
export const FIELD = WORDS.argumentNames;

const pairsIn = (list: Set<string>) => new Map([...list].map((pair) => pair.split(':') as [string, string]));

export const NUMERALS = pairsIn(TASK.numerals);
export const CODES = pairsIn(TASK.codes);
export const UNITS = pairsIn(TASK.units);
export const MEASURES = pairsIn(TASK.measures);
export const OPPOSITES = pairsIn(TASK.opposites);
export const OPERATORS = pairsIn(TASK.operators);

/** The form in which a word is compared with a tool's terms. */
export function termOf(word: string): string {
  return isChinese(word) && word.length !== 2 ? word : ([...termsOf(word)][0] ?? stemOf(word));
}

/** Gives a term with all that may stand for it. */
function thesaurus(groups: Set<string>): (term: string) => string[] {
  const related = new Map<string, string[]>();
  for (const group of groups) {
    const terms = group.split('/').map(termOf);
    for (const term of terms) related.set(term, [...(related.get(term) ?? []), ...terms]);
  }
  return (term) => related.get(term) ?? [term];
}

export const verbsLike = thesaurus(TASK.alike);
export const thingsLike = thesaurus(TASK.topics);

/** The term, or one that may stand for it, is among these. */
export const isAmong = (term: string, terms: Set<string>): boolean => thingsLike(term).some((each) => terms.has(each));

export const isFiller = (word: string): boolean =>
  WORDS.terms.stopWords.has(word) || TASK.filler.has(word) || TASK.prepositions.has(word) || TASK.pronouns.has(word);

/** Chinese has no spaces, so it is cut at the words that are known. */
export const CHINESE_WORDS = [...Object.values(TASK), ...Object.values(WORDS.verbs), WORDS.terms.synonyms]
  .flatMap((entry) => (entry instanceof Set ? [...entry] : []))
  .flatMap((entry) => entry.split(/[/:]/))
  .filter((word) => isChinese(word) && !TASK.verbWithMore.test(word));
