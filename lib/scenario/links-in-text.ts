import { clipLine } from '../core/format';

/** A link, or a line that has none. */
export interface Entry {
  /** The words that go with the link, which usually say who sent it. Without a link, the line itself. */
  label: string;
  fragment?: string;
}

/** What mail and chat programs put in where they break a long line: white space, quote marks and soft breaks. */
const BREAK = String.raw`(?:=\r?\n|%20|%0A|%0D|[\s>\u00ad\u200b]){0,20}`;
/** A mail filter that wraps a link in its own address writes the # as %23. */
const HEAD = new RegExp(`(?:#|%23)${BREAK}r${BREAK}(\\d{1,3})${BREAK}\\.((?:${BREAK}\\d){0,9})(?:${BREAK}\\.)?`, 'g');
const PIECE = new RegExp(`(${BREAK})([\\w-]+)`, 'y');
/** Only the last piece of a wrapped link is shorter. Any other short word belongs to the text that follows. */
const SHORTEST_PIECE = 20;
const LONGEST_LABEL = 80;

const SENDER = /^[>\s]*(?:From|发件人)[:：](.+)/;
const TIME = /\[[^\]]*\d:\d\d[^\]]*\]|\b\d\d?:\d\d(?::\d\d)?(?:\s?[AP]M)?/gi;
const MARK = '\0';

/** Reads the data from `start` on. A link knows its own length, so it may be broken over lines. */
function readData(text: string, start: number, length: number): { data: string; end: number } {
  let [data, end] = ['', start];
  while (data.length < length) {
    PIECE.lastIndex = end;
    const [whole, gap, piece] = PIECE.exec(text) ?? [];
    if (!whole || !piece) break;
    const wanted = length - data.length;
    if (gap && piece.length !== wanted && piece.length < SHORTEST_PIECE) break;
    data += piece.slice(0, wanted);
    end += whole.length;
  }
  return { data, end };
}

/** The page's address stands before the #, and may be broken over two lines itself. */
function dropAddress(before: string): string {
  const start = Math.max(before.lastIndexOf('http://'), before.lastIndexOf('https://'));
  return start >= 0 && /^\S*(\r?\n[> ]*\S*)?$/.test(before.slice(start)) ? before.slice(0, start) : before;
}

/** The text with a mark in place of each link. */
function takeLinks(text: string): { marked: string; fragments: string[] } {
  const fragments: string[] = [];
  let [marked, read] = ['', 0];
  for (const { 0: head, 1: version, 2: digits = '', index } of text.matchAll(HEAD)) {
    const length = digits.replace(/%..|\D/g, '');
    const { data, end } = readData(text, index + head.length, Number(length));
    fragments.push(`#r${version}.${length}.${data}`);
    marked += dropAddress(text.slice(read, index)) + MARK;
    read = end;
  }
  return { marked: marked + text.slice(read), fragments };
}

/** Leaves out a chat's time, the rest of a mail filter's address, and the punctuation around a link. */
function tidy(words: string): string {
  const plain = clipLine(words, 1000).replace(/^&\S*/, '').replace(TIME, '').replaceAll('"', '');
  return clipLine(plain.replace(/^[\s>)\]|.,;。，-]+|[\s<([|:,;：，-]+$/g, ''), LONGEST_LABEL);
}

/** A file that starts with a link may say whose it is by its name alone. */
export const labelFile = (name: string, text: string): string =>
  /^\s*(https?:\/\/|#r\d)/.test(text) ? `${name}: ${text.trim()}` : text;

/** The links in a chat, a mail or the cells of a spreadsheet, and every line that has words and no link. */
export function findEntries(text: string): Entry[] {
  const { marked, fragments } = takeLinks(text.replaceAll(MARK, ''));
  const entries: Entry[] = [];
  let [sender, taken] = ['', 0];
  for (const line of marked.split(/[\r\n]+/)) {
    const [first = '', ...rest] = line.split(MARK).map(tidy);
    sender = clipLine(SENDER.exec(line)?.[1] ?? sender, LONGEST_LABEL);
    if (rest.length === 0 && first) entries.push({ label: first });
    for (const [index, after] of rest.entries()) {
      const [fragment, previous] = [fragments[taken++], entries.at(-1)];
      // Markdown, and some mail programs, write a link twice: as its text and as its address.
      if (index > 0 && !rest[index - 1] && fragment === previous?.fragment) continue;
      const beside = (index > 0 ? rest[index - 1] : first) || (rest.length === 1 ? after : '');
      const above = !sender && !beside && !previous?.fragment ? entries.pop()?.label : '';
      entries.push({ label: [sender, beside, above].filter(Boolean).join(' · '), fragment });
      sender = '';
    }
  }
  return entries;
}
