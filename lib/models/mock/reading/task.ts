import { termsOf } from '../../../text/terms';
import { verbOf } from '../../../text/verbs';
import { isChinese } from '../../../text/words';
import { type Token, tokenize } from '../draft/tokens';
import { isFiller, TASK } from '../draft/words';

/** The mock reads this much of a task, a prompt or a result. */
export const READING_LIMIT = 4000;

/** How the engine joins a stage's own task to the larger one, and to what the stage before came to. */
const LARGER_TASK = '\n\nThis is one stage of a larger task:';
const HANDED_OVER = ', came to this:\n';

export interface Task {
  text: string;
  /** Where a stage's own part ends. */
  ownEnd: number;
  /** The start of what lies past the reading limit. */
  unread: string;
  terms: Set<string>;
  chinese: boolean;
  /** What to search for. */
  keywords: string[];
  /** What the user supposes, and does not ask for. */
  guesses: string[];
  /** What the stage before came to. */
  handedOver?: string;
}

function keywordsIn(tokens: Token[]): string[] {
  const telling = tokens.filter(({ kind, word }) => kind !== 'mark' && !isFiller(word) && !verbOf(word));
  const joined = telling.map(({ value, at }, n) => (at === telling[n - 1]?.end ? '' : '\n') + value).join('');
  return [...new Set(joined.split('\n').filter(Boolean))].slice(0, 6);
}

export function readTask(whole: string): Task {
  const ownEnd = Math.min(READING_LIMIT, `${whole}${LARGER_TASK}`.indexOf(LARGER_TASK));
  const text = whole.replace(LARGER_TASK, '\n').slice(0, READING_LIMIT);
  const tokens = tokenize(text);
  const sentences = text.split(/[.!?;](?:\s|$)|[。！？；\n]/).map((sentence) => sentence.trim());
  return {
    text,
    ownEnd,
    unread: ownEnd < text.length ? '' : whole.slice(READING_LIMIT, READING_LIMIT + 200).trim(),
    terms: termsOf(sentences.filter((sentence) => !TASK.forbids.test(sentence)).join(' ')),
    chinese: tokens.some(({ word }) => isChinese(word)),
    keywords: keywordsIn(tokens),
    guesses: sentences.filter((sentence) => sentence.search(TASK.guess) >= 0),
    handedOver: text.split(HANDED_OVER)[1],
  };
}
