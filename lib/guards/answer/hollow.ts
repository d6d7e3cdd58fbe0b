import { claimsVerb, LOOKED } from './deeds';
import { ordersIn, sentencesOf } from './request';
import type { Statement } from './statements';

/** A longer answer holds more than a claim. */
const LONGEST = 300;

const SIGN_OFF = /^(?:let me know|(?:is there )?anything else|还有|如有)/;

/** A word, or one Chinese character. */
const UNIT = /\p{sc=Han}|[^\P{L}\p{sc=Han}]+|\p{N}+/gu;
const SUCCESS = new Set(
  (
    'i we ve have has had been is are was were it them that the a an your you for and as now just already all ok okay sure ' +
    'done complete completed finished checked verified task request requested asked work result results everything ' +
    'success successful successfully succeeded went gone ahead ' +
    '我 们 已 经 了 好 的 把 将 为 给 帮 您 你 并 完 成 功 任 务 处 理 核 对 结 果 一 切'
  ).split(' '),
);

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
  const said = sentencesOf(answer).filter((sentence) => !SIGN_OFF.test(sentence));
  const isNews = (unit: string) => !SUCCESS.has(unit) && !given.has(unit) && !isDone(unit);
  if (said.join(' ').match(UNIT)?.some(isNews)) return false;
  // "Reply with: I have finished" asks for those very words.
  if (said.every((sentence) => task.toLowerCase().includes(sentence.replace(/[.!。！]$/, '')))) return false;
  const tellsOfDone = (unit: string) => !given.has(unit) && (isDone(unit) || (unit === '已' && given.size > 0));
  return statements.some(({ text }) => LOOKED.test(text) || text.toLowerCase().match(UNIT)?.some(tellsOfDone));
}
