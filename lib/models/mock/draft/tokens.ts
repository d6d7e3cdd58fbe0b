import { type Shape, shapeOf } from '../reading/shapes';
import { CHINESE_WORDS, NUMERALS, TASK, termOf } from './words';

/** A `day` is one that only a calendar can turn into a date. A `message` and a `reason` are texts without quotation marks. */
export type Kind = Shape | 'word' | 'mark' | 'quote' | 'day' | 'address' | 'message' | 'reason';

export interface Token {
  kind: Kind;
  /** As an argument would take it: "15:00" for "3pm". */
  value: string;
  /** In lower case, and empty for a quoted text. */
  word: string;
  term: string;
  at: number;
  end: number;
}

const two = (number: number | string) => String(number).padStart(2, '0');
const sticky = ({ source, flags }: RegExp) => new RegExp(source, `${flags}y`);

function readClock(text: string): [Kind, string] {
  const [hour = 12, minute = TASK.halfPast.test(text) ? 30 : 0] = text.match(/\d+/g)?.map(Number) ?? [];
  const ofDay = TASK.afternoon.test(text) ? (hour % 12) + 12 : /am/i.test(text) ? hour % 12 : hour;
  return ['time', `${two(ofDay)}:${two(minute)}`];
}

/** A date without a year takes the one that the task gives elsewhere. */
function readDate(text: string, task: string): [Kind, string] {
  const [year] = /\b20\d\d\b/.exec(`${text} ${task}`) ?? [];
  const named = [...TASK.months].findIndex((month) => text.toLowerCase().includes(month)) + 1;
  const numbers = text.match(/(?<!\d)\d\d?(?!\d)/g) ?? [];
  return year ? ['date', [year, ...(named ? [named] : []), ...numbers].map(two).join('-')] : ['day', text];
}

function readChunk(text: string): [Kind, string] {
  const numeral = NUMERALS.get(text.toLowerCase());
  if (numeral) return ['number', numeral];
  return [shapeOf(text) ?? (/^[#@]|^\*\./.test(text) ? 'id' : 'word'), text.replace(/^#(?=\d)/, '')];
}

/** The first that matches wins. */
const READERS: [RegExp, (text: string, task: string) => [Kind, string]][] = [
  [/"[^"]*"|“[^”]*”|`[^`]*`|《[^》]*》|「[^」]*」|(?<!\w)['‘].*?['’](?!\w)/y, (text) => ['quote', text.slice(1, -1)]],
  [/(?:SELECT|INSERT INTO|DELETE FROM) .*?(?=[.?]?(?:$|\n)|[.?] | and [a-z])/y, (text) => ['quote', text]],
  [/\d{4}-\d\d-\d\d(?:T[\d:]+(?:Z|[+-][\d:]+)?)?(?![\w-]|\.\w)/y, (text) => ['date', text]],
  [sticky(TASK.writtenDate), readDate],
  [sticky(TASK.day), (text) => ['day', text]],
  [sticky(TASK.clock), readClock],
  [sticky(TASK.address), (text) => ['address', text]],
  [/\+\d[\d -]{6,16}\d|0\d{2,4}(?: \d{3,6}){1,2}|\(\d{3}\) ?\d{3}-\d{4}/y, (text) => ['id', text]],
  [/(?<=[$€£])\d+(?:\.\d)?k\b/y, (text) => ['number', String(Math.round(Number.parseFloat(text) * 1000))]],
  [
    sticky(TASK.number),
    (text) => [
      'number',
      NUMERALS.get(text) ??
        text
          .replace(/^half.*/i, '0.5')
          .replace(/^an?$/i, '1')
          .replaceAll(',', ''),
    ],
  ],
  [/['’](?:s|m|re|ll|ve|d)\b/iy, (text) => ['word', text.slice(1)]],
  [
    /(?:[#@/]|[*~.]{1,2}[./]?)?[\p{sc=Latn}\d_](?:(?:[\p{sc=Latn}\d_@./:~?=&%+#-]|['’](?!(?:s|m|re|ll|ve|d)\b)){0,300}[\p{sc=Latn}\d_/])?/uy,
    readChunk,
  ],
];

function readAt(text: string, at: number, chinese: string[]): [number, Kind, string] {
  for (const [pattern, read] of READERS) {
    pattern.lastIndex = at;
    const [found] = pattern.exec(text) ?? [];
    if (found) return [found.length, ...read(found, text)];
  }
  const found = chinese.find((word) => text.startsWith(word, at)) ?? text.charAt(at);
  return [found.length, /\p{L}/u.test(found) ? 'word' : 'mark', found];
}

/** `known` are further Chinese words to cut the text at. */
export function tokenize(text: string, known: string[] = []): Token[] {
  const chinese = [...CHINESE_WORDS, ...known].filter((word) => text.includes(word));
  chinese.sort((a, b) => b.length - a.length);
  const tokens: Token[] = [];
  for (let at = 0; at < text.length; at++) {
    if (/[^\S\n]/.test(text.charAt(at))) continue;
    const [length, kind, value] = readAt(text, at, chinese);
    const word = kind === 'quote' ? '' : value.toLowerCase();
    tokens.push({ kind, value, word, term: kind === 'word' ? termOf(word) : word, at, end: at + length });
    at += length - 1;
  }
  return tokens;
}

export const isPlain = ({ kind }: Token): boolean => kind === 'word' || kind === 'mark';
