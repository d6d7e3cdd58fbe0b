// A part of stage 2. Keeps what people and results have named, which tells a batch from guessing.
import { WORDS } from '../../text/vocabulary';
import { sample } from './tokens';

const MOST_TEXTS = 24;
const LONGEST_TEXT = 12_000;
const LONGEST_NAME = 80;
/** Results are full of shorter words and numbers. */
const SHORTEST_IN_RESULT = 3;
const MOST_LOOKS = 20;

const ALPHANUMERIC = /[a-z0-9]/;

function holds(text: string, name: string): boolean {
  for (let at = text.indexOf(name), looks = 0; at >= 0 && looks < MOST_LOOKS; at = text.indexOf(name, at + 1)) {
    if (!ALPHANUMERIC.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true;
    looks += 1;
  }
  return false;
}

function keep(texts: string[], text: string): void {
  if (texts.unshift(sample(text, LONGEST_TEXT).toLowerCase()) > MOST_TEXTS) texts.pop();
}

export function createMentions() {
  const said: string[] = [];
  const found: string[] = [];
  let ranges: number[][] = [];
  return {
    addSpeech(text: string): void {
      keep(said, text);
      ranges = [...(said[0] ?? '').matchAll(WORDS.calls.range)].map((range) =>
        (range[0].match(/\d+/g) ?? []).map(Number),
      );
    },
    addResult: (text: string): void => keep(found, text),
    /** `name` is in lower case. */
    has(name: string): boolean {
      if (name.length > LONGEST_NAME) return false;
      const number = ranges.length > 0 ? Number(/\d+(?=\D*$)/.exec(name)?.[0]) : Number.NaN;
      if (ranges.some(([from = 0, to = 0]) => number >= from && number <= to)) return true;
      if (said.some((text) => holds(text, name))) return true;
      const at = name.length < SHORTEST_IN_RESULT ? -1 : found.findIndex((text) => holds(text, name));
      // A list that is being worked through is kept, however many results come after it.
      if (at >= 0) found.unshift(...found.splice(at, 1));
      return at >= 0;
    },
  };
}
