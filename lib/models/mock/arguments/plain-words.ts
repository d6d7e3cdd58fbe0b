import { isChinese, wordsOf } from '../../../core/words';
import { overlap, termsOf } from '../../../text/terms';
import type { Profile } from '../../../text/tool-profile';
import { verbOf, WORD_OR_VERB } from '../../../text/verbs';
import { WORDS } from '../../../text/vocabulary';
import { type Mention, surroundingsOf } from '../reading/mentions';
import { CHINESE_FILLER, type Clause } from '../reading/task';

const LONGEST_CLAUSE = 400;
const PARTICLES = /[今明后昨]天|[上下]午|[一两][个封张份条位辆台本件杯次]|是谁|哪[个些里]?|[把将给从到为在我是有先再]/g;
const PIECE = /\p{sc=Han}{2,}|\p{sc=Latin}[\p{sc=Latin}\d_-]+/gu;
const NEW_VALUE = /(?:\bto |[改设换][为成到] ?)(?!.*\bto )(.+?)(?= (?:on|at|for|by|with|from|please)\b|$)/;

const blank = (text: string) => ' '.repeat(text.length);

/** Chinese has no spaces, so the words that are known have to be cut out of it. */
export function cutOut(text: string, known: ReadonlySet<string>): string {
  const cut = text.split('');
  for (const word of new Set(wordsOf(text).filter((each) => isChinese(each) && overlap(termsOf(each), known) > 0))) {
    for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) cut.fill(' ', at, at + word.length);
  }
  return cut.join('');
}

function wordsAt({ text, at }: Clause, start: number, end: number): Mention {
  const around = surroundingsOf(text, start, end);
  return { ...around, text: text.slice(start, end), kind: 'words', quoted: false, at: at + start, end: at + end };
}

/** What a clause says beyond the tool's own words is what the call is about: "blue widgets", 客厅. */
export function plainWordsIn(clause: Clause, tool: Profile): Mention[] {
  const known = new Set([...tool.nameTerms, ...tool.terms]);
  const rest = cutOut(clause.text.slice(0, LONGEST_CLAUSE), known)
    .replace(WORD_OR_VERB, (word) => (isChinese(word) ? blank(word) : word))
    .replace(CHINESE_FILLER, blank)
    .replace(PARTICLES, blank);
  const runs: [start: number, end: number][] = [];
  for (const { 0: piece, index } of rest.matchAll(PIECE)) {
    const lower = piece.toLowerCase();
    const isMentioned = clause.mentions.some(({ at, end }) => clause.at + index >= at && clause.at + index < end);
    const isVerb = lower === clause.word || (verbOf(lower) && !/\bthe $/.test(rest.slice(0, index)));
    if (isMentioned || isVerb || WORDS.terms.stopWords.has(lower) || overlap(termsOf(piece), known) > 0) continue;
    const run = runs.at(-1);
    if (run && !isChinese(piece) && clause.text.slice(run[1], index) === ' ') run[1] = index + piece.length;
    else runs.push([index, index + piece.length]);
  }
  return runs.map(([start, end]) => wordsAt(clause, start, end));
}

/** What something is to be changed to, whatever it is made of: "…to 12 Mill Lane". */
export function newValueIn(clause: Clause): Mention | undefined {
  const match = NEW_VALUE.exec(clause.text.slice(0, LONGEST_CLAUSE));
  if (!match?.[1]) return undefined;
  const end = match.index + match[0].length;
  const value = wordsAt(clause, end - match[1].length, end);
  const isExact = ({ kind, quoted, at }: Mention) =>
    at >= value.at && at < value.end && (quoted || (kind !== 'number' && kind !== 'name'));
  return clause.mentions.some(isExact) ? undefined : value;
}
