import { termsOf } from '../../text/terms';
import { WORDS } from '../../text/vocabulary';
import type { Board, Item } from '../board';
import type { Statement } from './statements';
import type { Fault } from './unfounded';

const { answers } = WORDS;

function repeats(item: Item, said: Set<string>, share: number): boolean {
  const terms = [...termsOf(item.text)];
  return terms.length > 0 && terms.filter((term) => said.has(term)).length >= terms.length * share;
}

/** Guesses that an answer gives as facts, and open items that it passes over. */
export function boardFaults({ guesses, facts, missing }: Board, answer: string, statements: Statement[]): Fault[] {
  if (guesses.length + missing.length === 0) return [];
  const sentences = [...new Set(statements.map(({ sentence }) => sentence))];
  const asserted = sentences.filter((sentence) => !answers.doubt.test(sentence)).map(termsOf);
  // Skip sentences that state a fact, since a fact may share most of its words with the guess that it replaced.
  const unsourced = asserted.filter((said) => !facts.some((fact) => repeats(fact, said, 1)));
  const admitted = answers.unfinished.test(answer) ? termsOf(answer) : new Set<string>();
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
