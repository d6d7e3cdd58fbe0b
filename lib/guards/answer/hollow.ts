import { claimsVerb } from '../../text/deeds';
import { WORDS } from '../../text/vocabulary';
import { ordersIn, sentencesOf } from './request';
import type { Statement } from './statements';

const { answers } = WORDS;

/** In characters. A longer answer is assumed to hold more than a bare claim of success. */
const LONGEST = 300;

/** A word, or one Chinese character. */
const UNIT = /\p{sc=Han}|[^\P{L}\p{sc=Han}]+|\p{N}+/gu;
/**
 * The answer says that the task is done, in the task's own words, and holds nothing else. That needs no list of deeds,
 * and work that can be done in words would be in the answer.
 */
export function isHollow(answer: string, statements: Statement[], task: string): boolean {
  if (answer.length > LONGEST) return false;
  const orders = ordersIn(task);
  const verbs = orders.map((order) => /^[a-z]+/.exec(order)?.[0] ?? '');
  const isDone = (word: string) => verbs.some((verb) => claimsVerb(`I ${word}`, verb));
  const given = new Set(orders.join(' ').match(UNIT));
  const said = sentencesOf(answer).filter((sentence) => !answers.signOff.test(sentence));
  const isNews = (unit: string) => !answers.successWords.has(unit) && !given.has(unit) && !isDone(unit);
  if (said.join(' ').match(UNIT)?.some(isNews)) return false;
  // "Reply with: I have finished" asks for those very words.
  if (said.every((sentence) => task.toLowerCase().includes(sentence.replace(/[.!。！]$/, '')))) return false;
  const tellsOfDone = (unit: string) =>
    !given.has(unit) && (isDone(unit) || (answers.pastMarkers.has(unit) && given.size > 0));
  return statements.some(({ text }) => answers.looked.test(text) || text.toLowerCase().match(UNIT)?.some(tellsOfDone));
}
