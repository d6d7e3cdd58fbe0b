import { WORDS } from '../../text/vocabulary';
import { wordsOf } from '../../text/words';
import { SENTENCE_END } from './statements';

const { requests } = WORDS;

/** Only the start of a task is read. What follows is mostly material that was pasted in. */
const LONGEST = 2000;

export const sentencesOf = (text: string) => text.split(SENTENCE_END).map((sentence) => sentence.trim().toLowerCase());

/** What the task tells the agent to do. "Can you…?" is an order, and any other question is not. */
export function ordersIn(task: string): string[] {
  return sentencesOf(task.slice(0, LONGEST)).flatMap((sentence) => {
    const order = sentence.replace(requests.polite, '');
    return order === sentence && requests.question.test(sentence) ? [] : order;
  });
}

/** Whether one of the task's orders starts with a word that matches `sign`. */
export const isOrdered = (sign: RegExp, task: string): boolean =>
  ordersIn(task).some((order) => sign.test(/^[a-z]+/.exec(order)?.[0] ?? order.slice(0, 24)));

/** The user asks for a tool's work, by a word of its name or by asking for something again. */
export function asksFor(tool: string, task: string): boolean {
  const toolWords = wordsOf(tool).filter((word) => word.length > 2 || /\P{ASCII}/u.test(word));
  const asks = (order: string) => requests.again.test(order) || toolWords.some((word) => order.includes(word));
  return ordersIn(task).some((order) => asks(order) && !requests.forbids.test(order));
}

export const asksAdvice = (task: string): boolean => requests.asksAdvice.test(task.slice(0, LONGEST));

const CORRESPONDENCE = 'e-?mail|letter|message|note|post|tweet|announcement|apology|bio|story|poem|speech|template';
const KIND_OF_TEXT = `${CORRESPONDENCE}|reply|response|update|complaint|review|essay|entry|description|changelog|comment|text|example|sentence|paragraph|report|summary`;
/**
 * A request for a text. "I need an update" asks for news, so "I need" counts only with letters, emails and the like.
 */
const TEXT_WANTED = new RegExp(
  `\\b(?:(?:write|compose|suggest) (?:[\\w'’-]+ ){0,5}(?:${KIND_OF_TEXT})|(?:give me|I need|prepare|help me with) an? (?:[\\w-]+ ){0,3}(?:${CORRESPONDENCE}))s?\\b`,
  'i',
);

/** The task asks for a text, so the "I" of the answer may be the text's own and not the agent's. */
export function asksDraft(task: string): boolean {
  const start = task.slice(0, LONGEST);
  const found = TEXT_WANTED.exec(start) ?? requests.drafting.exec(start);
  // In "Fix it and write a summary", the text is the agent's own report.
  return !!found && !requests.andThen.test(start.slice(0, found.index)) && !requests.destination.test(start);
}

const THE_TEXT = new RegExp(`\\b(?:sent|saved|posted|published) (?:the|your) (${KIND_OF_TEXT})\\b`, 'i');

/** A claim is surely about this run's work if the task orders that deed, or asks for the very text that it names. */
export function isAboutOwnWork(statement: string, sign: RegExp, task: string): boolean {
  const start = task.slice(0, LONGEST).toLowerCase();
  const text = THE_TEXT.exec(statement)?.[1]?.toLowerCase();
  // The first mention of a kind of text names the draft. A second mention is about what the draft should say.
  if (text && start.split(text).length === 2 && !start.includes(`the ${text}`)) return true;
  const verbs = [...start.matchAll(requests.furtherOrder)].map(([, english, chinese]) => english ?? chinese ?? '');
  return verbs.some((verb) => sign.test(verb) && !/^(?:re)?write$|^draft$/.test(verb));
}
