import type { EarlierEvent } from '../../core/events';
import { claimsIn } from '../../text/deeds';
import { WORDS } from '../../text/vocabulary';
import { asksDraft, sentencesOf } from './request';
import { statementsOf } from './statements';

const { answers, requests } = WORDS;

const reportsWork = (answer: string) =>
  /^\W*(?:done|all set)\b/i.test(answer) ||
  statementsOf(answer).some(
    ({ text }) =>
      claimsIn(text).length > 0 ||
      [answers.looked, answers.succeeded, answers.testsPass].some((claim) => claim.test(text)),
  );

/** Whether earlier work may be missing from the history. Many chat apps keep the messages and drop the tool calls. */
export function hidesWork(earlier: readonly EarlierEvent[], task: string): boolean {
  if (earlier.some(({ type }) => type === 'call-finished')) return false;
  const answers = earlier.filter(({ type }) => type === 'model-spoke');
  return answers.some(({ text }) => requests.asksWhatHappened.test(task) || reportsWork(text));
}

/** An earlier message, or the opening of the system prompt, has set the agent to write texts for the user. */
export function isDrafting(earlier: readonly EarlierEvent[], system: string): boolean {
  const [role = ''] = sentencesOf(system);
  return asksDraft(role) || earlier.some(({ type, text }) => type === 'user-spoke' && asksDraft(text));
}
