import type { Summary } from '../core/events';
import { formatCount, plural } from '../core/format';
import type { Message } from '../core/messages';

/** Where a message came from, and what was done to it. */
export interface Origin {
  /** 0 for the task. */
  step: number;
  /** How many characters of a result the model does not get. */
  cut?: number;
  /** For a result: the arguments that its call really had, once a person had changed them. */
  edited?: string;
  /** The user wrote it, and not a guard or the engine. */
  fromUser?: true;
  /** Lines that the model chose to discard were taken out of it. */
  discarded?: true;
}

/** What an agent remembers: its task, the summary if there is one, then its turns. A rewrite makes a new one. */
export interface History {
  readonly messages: Message[];
  /** One for each message. */
  readonly origins: Origin[];
  readonly summary?: Summary;
}

export function newHistory(task: string): History {
  return { messages: [{ role: 'user', text: task }], origins: [{ step: 0 }] };
}

export function append({ messages, origins }: History, message: Message, origin: Origin): void {
  messages.push(message);
  origins.push(origin);
}

export function cutText(text: string, { head, tail }: { head: number; tail: number }): string {
  const left = formatCount(text.length - head - tail);
  const mark = `[Cut: ${left} characters are left out here. Ask for a smaller part if you need them.]`;
  return `${text.slice(0, head)}\n${mark}\n${text.slice(text.length - tail)}`;
}

export function summaryText({ from, to, known, done, failed, leftOut }: Summary): string {
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? [title, ...lines.map((line) => `- ${line}`)] : [];
  return [
    `[Summary] This stands in for your ${from === to ? `step ${to}` : `steps ${from} to ${to}`}.`,
    ...section('Known:', known),
    ...section('Done, and not to be done again:', done),
    ...section('Failed, and not to be tried again:', failed),
    ...(leftOut > 0 ? [`${plural(leftOut, 'older call')} did not fit here.`] : []),
  ].join('\n');
}

/** Puts a summary in place of the turns that it covers. A call and its result share a step, so both go or both stay.
 * What the user said stays word for word, as the task does. */
export function compacted({ messages, origins }: History, summary: Summary): History {
  const firstKept = origins.findLastIndex(({ step }) => step <= summary.to) + 1;
  const isKept = (_: unknown, index: number) => index === 0 || index >= firstKept || origins[index]?.fromUser;
  return {
    messages: messages.filter(isKept).toSpliced(1, 0, { role: 'user', text: summaryText(summary) }),
    origins: origins.filter(isKept).toSpliced(1, 0, { step: summary.to }),
    summary,
  };
}
