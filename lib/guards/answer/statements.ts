import { WORDS } from '../../text/vocabulary';

const { answers } = WORDS;
/** One clause of an answer that asserts something. */
export interface Statement {
  text: string;
  /** The sentence that it belongs to. */
  sentence: string;
}

const QUOTED = /"[^"\n]{0,400}"|“[^”\n]{0,400}”|「[^」\n]{0,400}」/g;
export const SENTENCE_END = /(?<=[.!?])\s|(?<=[。！？])|\n/;

/** What an answer asserts in its own voice: no quotations, drafts, questions, conditions, denials or plans. */
export function statementsOf(answer: string): Statement[] {
  const prose = answer
    .split('```')
    .filter((_part, index) => index % 2 === 0)
    .join('\n')
    .replace(answers.draft, '')
    .replace(answers.reported, '')
    // One quoted word is a name, such as that of a file.
    .replace(QUOTED, (quote) =>
      /^.[\w./:-]+.$/.test(quote) ? quote.slice(1, -1) : `…${/[.。](?=.$)/.exec(quote) ?? ''}`,
    )
    .replace(/[*`]/g, '');
  return prose
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence && !answers.unasserted.test(sentence))
    .flatMap((sentence) => sentence.split(answers.clauseEnd).map((text) => ({ text: text.trim(), sentence })))
    .filter(({ text }) => !answers.hedged.test(text.replace(answers.noTrouble, '')));
}

/** Its words, with ids and paths kept whole. */
export const namesInStatement = ({ text }: Statement): string[] =>
  (text.match(/[\w./:#@-]+/g) ?? []).map((name) => name.replace(/\b[.:]$/, ''));
