import type { EventOf } from '../../core/events';
import { forEachLeaf, type Json, parseStructure } from '../../core/json';
import { saysNothingFound } from '../../text/results';
import { wordsOf } from '../../text/words';

type Result = EventOf<'call-finished'>;

const NAME = /\w(?:[\w.@-]*\w)?/g;
const FOREIGN = /[^\P{L}a-z]+/giu;

/** The ids, file names and folder names of a text. Other scripts than Latin give their words. */
export function namesIn(text: string): string[] {
  const lower = text.toLowerCase();
  return [...(lower.match(NAME) ?? []), ...(lower.match(FOREIGN) ?? []).flatMap(wordsOf)];
}

/** A value's keys and leaves as plain text, in which `\n` is no longer the start of a name. */
export function plainTextOf(value: Json): string {
  const parts: string[] = [];
  forEachLeaf(value, (leaf, key) => parts.push(`${key} ${leaf}`));
  return parts.join('\n');
}

export interface SeenNames {
  addText(text: string): void;
  addResult(result: Result): void;
  /** Whether every part of an id or path was seen. A listing gives a file without its folder, so parts count alone. */
  has(value: string): boolean;
}

/** The names that the run has come across. Texts are scanned once, and only when a name is looked up. */
export function createSeenNames(): SeenNames {
  const seen = new Set<string>();
  const unread: (string | Result)[] = [];

  function namesOf({ text, outcome, arguments: given }: Result): string[] {
    const structure = parseStructure(text);
    // The raw text is scanned too, since it holds the keys of the outer objects.
    const names = namesIn(structure ? `${text}\n${plainTextOf(structure)}` : text);
    const sent = namesIn(plainTextOf(given));
    if (outcome === 'ok' && !saysNothingFound(text)) return names.concat(sent);
    // "No such order: X-9" does not make X-9 real.
    const echoes = new Set(sent);
    return names.filter((name) => !echoes.has(name));
  }

  return {
    addText: (text) => void unread.push(text),
    addResult: (result) => void unread.push(result),
    has(value) {
      for (const each of unread.splice(0)) {
        for (const name of typeof each === 'string' ? namesIn(each) : namesOf(each)) seen.add(name);
      }
      return namesIn(value).every((name) => seen.has(name));
    },
  };
}
