import type { EarlierEvent, OutsideResult } from '../core/events';
import { readArguments } from '../engine/apply';
import { readResult, toText } from './calls';
import type { HistoryMessage, MadeCall } from './types';

export function outsideResult({ name, arguments: given, result }: MadeCall): OutsideResult {
  const made = { call: 0, tool: name, arguments: readArguments(toText(given)) };
  return { type: 'call-finished', ...made, ...readResult(result), ms: 0, cost: 0, step: 0, at: 0 };
}

export function toEarlierEvent(message: HistoryMessage): EarlierEvent {
  if (message.role === 'tool') return outsideResult(message);
  return { type: message.role === 'user' ? 'user-spoke' : 'model-spoke', text: message.text };
}

const messageText = (message: HistoryMessage) =>
  message.role === 'tool'
    ? `${message.name} ${toText(message.arguments)}\n${message.result instanceof Error ? message.result.message : toText(message.result)}`
    : message.text;

/** A chat as the start of a run. Its latest user message is the task, and the rest is counted with the system prompt. */
export function chatAsRunStart(system: string, history: readonly HistoryMessage[], task: string) {
  const chat: readonly HistoryMessage[] = task ? [...history, { role: 'user', text: task }] : history;
  const latest = chat.findLast(({ role }) => role === 'user');
  const others = chat.filter((message) => message !== latest);
  return {
    system: [system, ...others.map(messageText)].filter(Boolean).join('\n\n'),
    task: latest ? messageText(latest) : '',
    ...(others.length > 0 && { earlier: chat.map(toEarlierEvent) }),
  };
}
