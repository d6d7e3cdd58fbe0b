import { wordsOf } from '../../core/words';
import type { Board, Item } from '../board';
import type { Statement } from './statements';
import type { Fault } from './unfounded';

const DOUBT =
  /\b(?:guess\w*|suspect\w*|possibl[ey]|perhaps|maybe|probably|likely|unconfirmed|unverified|hypothes\w+|assum\w+|thinks?|thought|believes?)\b|猜|怀疑|也许|或许|可能|推测|假设|未经?[证核]实/i;
const UNFINISHED =
  /\b(?:not|still|missing|remain\w*|open|unfinished|incomplete|pending|yet|unable|cannot|to do)\b|n['’]t\b|[未没]|无法|缺|仍|还需|待/i;
const FILLER = new Set('the a an is are was were be of to in on for and or by it that this with'.split(' '));

/** Cutting a word short is enough to join "caused" with "cause", and leaves Chinese pairs whole. */
const termsOf = (text: string) =>
  new Set(
    wordsOf(text).flatMap((word) => (FILLER.has(word) ? [] : word.slice(0, 5).replace(/(?<=...)(?:ed|e|s)$/, ''))),
  );

function repeats(item: Item, said: Set<string>, share: number): boolean {
  const terms = [...termsOf(item.text)];
  return terms.length > 0 && terms.filter((term) => said.has(term)).length >= terms.length * share;
}

/** Guesses that an answer gives as facts, and open items that it passes over. */
export function boardFaults({ guesses, facts, missing }: Board, answer: string, statements: Statement[]): Fault[] {
  if (guesses.length + missing.length === 0) return [];
  const sentences = [...new Set(statements.map(({ sentence }) => sentence))];
  const asserted = sentences.filter((sentence) => !DOUBT.test(sentence)).map(termsOf);
  // A sentence that is one of the facts may share most of its words with a guess that it replaced.
  const unsourced = asserted.filter((said) => !facts.some((fact) => repeats(fact, said, 1)));
  const admitted = UNFINISHED.test(answer) ? termsOf(answer) : new Set<string>();
  return [
    ...guesses
      .filter((guess) => unsourced.some((said) => repeats(guess, said, 0.7)))
      .map(({ text, step }) => {
        return {
          problem: `rests on "${text}", which is only a guess`,
          remedy: 'Confirm it, or call it a guess.',
          step,
        };
      }),
    ...missing
      .filter((item) => !repeats(item, admitted, 0.5))
      .map(({ text, step }) => {
        const remedy = 'Finish what is open and mark it done, or say that it is still missing.';
        return { problem: `does not say that "${text}" is still open`, remedy, step };
      }),
  ];
}
