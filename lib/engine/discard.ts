import { isDeeperThan, parseStructure, stringifyJson } from '../core/json';
import { LIMITS } from '../core/limits';
import type { Message } from '../core/messages';
import { type History, summaryText } from './history';

const MARK = '[discarded]';

/**
 * The history without the lines that hold any of these phrases. The task stays whole, and so do the arguments of
 * calls, which record what was done, unless they are the model's own notes.
 */
export function withoutPhrases(history: History, phrases: string[], isNote: (tool: string) => boolean): History {
  const lowered = phrases.map((phrase) => phrase.toLowerCase());
  const holdsAny = (text: string) => {
    const plain = text.toLowerCase();
    return lowered.some((phrase) => plain.includes(phrase));
  };
  const fromLines = (text: string) =>
    text
      .split('\n')
      .map((line) => (holdsAny(line) ? MARK : line))
      .filter((line, index, lines) => line !== MARK || lines[index - 1] !== MARK)
      .join('\n');

  /** JSON is all on one line, so in JSON only the matching strings are replaced. */
  function fromText(text: string): string {
    const structure = parseStructure(text);
    if (!structure || isDeeperThan(structure, LIMITS.depth)) return holdsAny(text) ? fromLines(text) : text;
    let changed = false;
    const json = stringifyJson(structure, (_key, value) => {
      if (typeof value !== 'string' || !holdsAny(value)) return value;
      changed = true;
      return fromLines(value);
    });
    return changed ? json : text;
  }

  function fromMessage(message: Message): Message {
    const text = fromText(message.text);
    if (message.role !== 'assistant') return text === message.text ? message : { ...message, text };
    const calls = message.calls.map((call) => (isNote(call.name) ? { ...call, input: fromText(call.input) } : call));
    const isSame = text === message.text && calls.every(({ input }, index) => input === message.calls[index]?.input);
    return isSame ? message : { ...message, text, calls };
  }

  const summary = history.summary && { ...history.summary, known: history.summary.known.map(fromLines) };
  const messages = history.messages.map((message, index) => {
    if (index === 0) return message;
    if (index > 1 || !summary) return fromMessage(message);
    const text = summaryText(summary);
    return text === message.text ? message : { ...message, text };
  });
  const origins = history.origins.map((origin, index) =>
    messages[index] === history.messages[index] ? origin : { ...origin, discarded: true as const },
  );
  return { messages, origins, summary };
}
