import { wordsOf } from '../../core/words';
import type { Clues } from './clues';
import { isChinese, overlap, STOP_WORDS, termsOf, verbOf, WORD_OR_VERB } from './lexicon';
import { CHINESE_FILLER } from './task';
import { best } from './tool-profile';

const PARTICLES = /[今明后昨]天|[上下]午|一[个封张份条]|是谁|[把将给从到为在]/g;
const PIECE = /\p{sc=Han}+|[\p{sc=Latin}\d][\p{sc=Latin}\d_-]*|\S/gu;

/** Chinese has no spaces, so the words that are known have to be cut out of it. */
export function cutOut(text: string, known: ReadonlySet<string>): string {
  const words = wordsOf(text).filter((word) => isChinese(word) && overlap(termsOf(word), known) > 0);
  return [...new Set(words)].reduce((rest, word) => rest.replaceAll(word, ' '), text);
}

/** What a clause says beyond the tool's own words is what the call is about: "blue widgets", 客厅. */
export function leftOver({ clause, tool, used }: Clues): string | undefined {
  const known = new Set([...tool.nameTerms, ...tool.terms]);
  const verbless = clause.text.replace(WORD_OR_VERB, (word) => (isChinese(word) ? ' ' : word));
  const text = cutOut(verbless, known).replace(CHINESE_FILLER, ' ').replace(PARTICLES, ' ');
  const isTelling = (piece: string, lower = piece.toLowerCase()) =>
    /^\p{L}./u.test(piece) && !STOP_WORDS.has(lower) && !verbOf(lower) && overlap(termsOf(piece), known) === 0;
  const phrases: string[][] = [[]];
  for (const [at, piece] of (text.match(PIECE) ?? []).entries()) {
    const opensTheOrder = at === 0 && piece.toLowerCase() === clause.word && text.includes(' ');
    if (opensTheOrder || used.has(piece) || !isTelling(piece)) phrases.push([]);
    else if (isChinese(piece)) phrases.push([piece], []);
    else phrases.at(-1)?.push(piece);
  }
  const phrase = best(phrases, ({ length }) => length) ?? [];
  for (const piece of phrase) used.add(piece);
  return phrase.join(' ') || undefined;
}
