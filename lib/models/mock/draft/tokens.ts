import { isChinese } from '../../../text/words';
import { shapeOf } from '../reading/shapes';
import { CHINESE_WORDS, NUMERALS, TASK, termOf } from './words';

/** `text` is free text, `day` a date that cannot be written as one, and `name` a word with a capital. */
export type Kind = NonNullable<ReturnType<typeof shapeOf>> | 'text' | 'day' | 'name' | 'word' | 'mark';

export interface Token {
  kind: Kind;
  /** As an argument would take it: no quotation marks, a date in ISO form. */
  value: string;
  /** In lower case, and as a term. Both are empty in a quotation, so that nothing in it is taken for an order. */
  word: string;
  term: string;
  quoted: boolean;
  at: number;
  end: number;
}

export const isWord = ({ kind }: Token): boolean => kind === 'word' || kind === 'name';
export const isValue = ({ kind }: Token): boolean => kind !== 'word' && kind !== 'mark';

const QUOTE = /"[^"]+"|`[^`]+`|[“「‘《][^”」’》]+[”」’》]|(?<!\w)'.+?'(?!\w)/;
const SENTENCE_REST = /^.+?(?=[.!?](?:\s|$)|[。！？\n]|,? (?:and )?then |, and |，(?:然后|再|并)|$)/;
const LONGEST_CHINESE_WORD = 4;

const pad = (part: unknown) => String(part).padStart(2, '0');

function readDate(written: string, year: string | undefined): [Kind, string] {
  const numbers = written.match(/\d+/g) ?? [];
  const ownYear = numbers.find((number) => number.length === 4) ?? year;
  const named = [...TASK.months].findIndex((month) => written.toLowerCase().includes(month)) + 1;
  const small = numbers.filter((number) => number.length < 4);
  return ownYear ? ['date', `${ownYear}-${pad(named || small[0])}-${pad(small.at(-1))}`] : ['day', written];
}

function readClock(written: string): [Kind, string] {
  const [hour = 12, minute = TASK.halfPast.test(written) ? 30 : 0] = written.match(/\d+/g)?.map(Number) ?? [];
  const hours = TASK.afternoon.test(written) ? (hour % 12) + 12 : /am/i.test(written) ? hour % 12 : hour;
  return ['time', `${pad(hours)}:${pad(minute)}`];
}

function readPlain(written: string): [Kind, string] {
  const numeral = NUMERALS.get(written.toLowerCase());
  if (numeral) return ['number', numeral];
  return [shapeOf(written) ?? (/\p{Lu}/u.test(written) ? 'name' : 'word'), written];
}

type Reader = (written: string, year: string | undefined) => [Kind, string];

/** The first that matches wins. */
const READERS = (
  [
    [QUOTE, (written) => [shapeOf(written.slice(1, -1)) ?? 'text', written.slice(1, -1)]],
    [TASK.writtenDate, readDate],
    [TASK.clock, readClock],
    [TASK.day, (written) => ['day', written]],
    [TASK.oneUnit, () => ['number', '1']],
    [TASK.compound, (written) => ['name', written]],
    [/\+\d[\d -]{6,18}\d/, (written) => ['id', written]],
    [/[#@][a-z][\w-]*/i, (written) => ['name', written]],
    [/#[A-Z]\d+/, (written) => ['id', written]],
    [/(?:(?<!\S)-\d+|\d{1,3}(?:,\d{3})+)(?:\.\d+)?(?![\w-])/, (written) => ['number', written.replaceAll(',', '')]],
    [/\d+(?:\.\d+)?(?=(?:[kcm]?[gml]|lbs?|min|h|[GM]B|-[a-z]{3,})(?![\w-]))/, readPlain],
    [/(?:[~.]{0,2}\/|\.)?[\p{sc=Latin}\d_](?:[\p{sc=Latin}\d_./@:~?=&%+-]*[\p{sc=Latin}\d_/])?/u, readPlain],
    [/(?:(?!\p{sc=Han})\p{L})+/u, readPlain],
  ] satisfies [RegExp, Reader][]
).map(([shape, read]) => ({ shape: new RegExp(shape.source, `${shape.flags}y`), read }));

const WHEN = new RegExp(
  ` (?:on |at |by )?(?:${[TASK.day, TASK.clock, TASK.writtenDate, /\d{4}-\d\d-\d\d|in \d/].map(({ source }) => source).join('|')}).*`,
  'i',
);
const SAYING = new RegExp(TASK.saying.source, 'giu');

/** Where each text that is passed on without quotation marks starts. */
function sayingsIn(text: string): Set<number> {
  const starts = [...text.matchAll(SAYING)].map(({ 0: lead, index }) => index + lead.length);
  return new Set(starts.filter((at) => !/^\s*["'`“‘「]/.test(text.slice(at, at + 3))));
}

/** Cuts a task into words and values. `known` holds the tools' names, which are no ids, and their Chinese words. */
export function tokenize(text: string, known: Iterable<string> = []): Token[] {
  const dictionary = new Set([...(isChinese(text) ? CHINESE_WORDS : []), ...known]);
  const sayings = sayingsIn(text);
  const year = /\b20\d\d(?=-\d\d-|\W*$|\p{sc=Han})|(?<=[a-z]{3}(?: \d\d?,)? )20\d\d\b/u.exec(text)?.[0];

  function readAt(at: number): [Kind, string, length: number] {
    const saying = sayings.has(at) && SENTENCE_REST.exec(text.slice(at))?.[0];
    // "Remind me to call at five" says when to remind.
    const said = saying && TASK.reminding.test(text.slice(0, at)) ? saying.replace(WHEN, '') : saying;
    if (said) return ['text', said, said.length];
    for (const { shape, read } of READERS) {
      shape.lastIndex = at;
      const written = shape.exec(text)?.[0];
      if (written) return [...read(written, year), written.length];
    }
    const character = text.charAt(at);
    if (!isChinese(character)) return ['mark', character, 1];
    let length = LONGEST_CHINESE_WORD;
    while (length > 1 && !dictionary.has(text.slice(at, at + length))) length -= 1;
    return [...readPlain(text.slice(at, at + length)), length];
  }

  const tokens: Token[] = [];
  for (let at = 0; at < text.length; ) {
    if (/[^\S\n]/.test(text.charAt(at))) {
      at += 1;
      continue;
    }
    const [found, value, length] = readAt(at);
    const quoted = found === 'text' || /["'`“‘「《]/.test(found === 'mark' ? '' : text.charAt(at));
    const word = quoted ? '' : text.slice(at, at + length).toLowerCase();
    const isAfterStop =
      !tokens.at(-1)?.quoted &&
      /^[.!?\n]?$/.test(tokens.at(-1)?.word ?? '') &&
      !TASK.titles.has(tokens.at(-2)?.word ?? '');
    const opensSentence =
      (isAfterStop || /[.!?]["”]$/.test(text.slice(0, tokens.at(-1)?.end))) && /^\p{Lu}\p{Ll}*$/u.test(value);
    const isPlain = found === 'name' && (opensSentence || word === 'i' || word === 'id');
    const isPronoun = word === 'one' && TASK.loneOne.test(`${tokens.at(-1)?.word} ${text.slice(at, at + 12)}`);
    const kind = isPlain || isPronoun || (!quoted && dictionary.has(value) && !isChinese(value)) ? 'word' : found;
    const term = kind === 'word' || (kind === 'name' && !/\W/.test(word)) ? termOf(word) : '';
    tokens.push({ kind, value, word, term, quoted, at, end: at + length });
    at += length;
  }
  return tokens;
}
