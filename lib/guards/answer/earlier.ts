import type { EarlierEvent } from '../../core/events';
import { claimsIn, LOOKED, SUCCEEDED, TESTS_PASS } from './deeds';
import { statementsOf } from './statements';

const ASKS_WHAT_HAPPENED = /^\W*(?:did|have|has|was|were|what (?:did|have))\b|了[吗没么]/i;

const reportsWork = (answer: string) =>
  /^\W*(?:done|all set)\b/i.test(answer) ||
  statementsOf(answer).some(
    ({ text }) => claimsIn(text).length > 0 || [LOOKED, SUCCEEDED, TESTS_PASS].some((claim) => claim.test(text)),
  );

/** Many chats keep their words and drop their calls. Work may then have been done that no record shows. */
export function hidesWork(earlier: readonly EarlierEvent[], task: string): boolean {
  if (earlier.some(({ type }) => type === 'call-finished')) return false;
  const answers = earlier.filter(({ type }) => type === 'model-spoke');
  return answers.some(({ text }) => ASKS_WHAT_HAPPENED.test(task) || reportsWork(text));
}
