import { remembering } from './memory';

/** A piece of a text, by its place in it. */
export interface Token {
  start: number;
  end: number;
  /** The `hashOf` its text. */
  hash: number;
  /** A `character` is Chinese or Japanese. A `value` holds a digit. A `break` ends a line, or a row of a printed list. */
  kind: 'word' | 'character' | 'value' | 'break';
}

export const isDigit = (code: number) => code >= 0x30 && code <= 0x39;
const isPlain = (code: number) => (code >= 0x61 && code <= 0x7a) || isDigit(code);
const isLetter = (code: number) => code >= 0xc0 && (code <= 0x1fff || (code >= 0xac00 && code <= 0xd7af));
const HYPHEN = 0x2d;
const isJoiner = (code: number) => code === HYPHEN || code === 0x2e || code === 0x5f;
/** Chinese and Japanese are written without spaces. */
const isUnspaced = (code: number): boolean => code >= 0x3040 && code <= 0x9fff;

const NEWLINE = 0x0a;
const COMMA = 0x2c;
const isCloser = (code: number) => code === 0x29 || code === 0x5d || code === 0x7d;
const partsRows = (text: string, comma: number) =>
  comma > 0 && isCloser(text.charCodeAt(comma - 1)) && /^ ?[({[]/.test(text.slice(comma + 1, comma + 3));

const stir = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);
const settle = (hash: number) => (hash ^ (hash >>> 15)) >> 1;

/** A small number that stands for a text. Unlike a slice, it holds no result in memory. */
export function hashOf(text: string): number {
  let hash = 1;
  for (let index = 0; index < text.length; index++) hash = stir(hash, text.charCodeAt(index));
  return settle(hash);
}

/** The same for texts that differ only in case, width, spacing or punctuation. 1.5 is not 15, and "*" is not ".". */
export function looseHashOf(words: string): number {
  const text = words.normalize('NFKC').toLowerCase();
  let hash = 1;
  for (let at = 0, last = 0, marks = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (!isPlain(code) && !isLetter(code) && !isUnspaced(code)) marks = code;
    else {
      if (marks && isDigit(code) && (isDigit(last) || (last === 0 && marks === HYPHEN))) hash = stir(hash, HYPHEN);
      hash = stir(hash, code);
      last = code;
      marks = 0;
    }
  }
  return hash === 1 ? hashOf(text.trim()) : settle(hash);
}

/** Stands for one thing followed by another. */
export const joined = (first: number, second: number): number => settle(stir(Math.imul(first, 0x2c1b3c6d), second));

export const beforeFirstToken = (): Token => ({ start: 0, end: 0, hash: 0, kind: 'break' });

/** Moves `token` on through a lower-case text, and says whether there was another. Every result passes through here, so it makes no strings. */
export function advance(token: Token, text: string): boolean {
  const { length } = text;
  let at = token.end;
  let code = 0;
  for (; at < length; at++) {
    code = text.charCodeAt(at);
    if (isPlain(code) || isLetter(code) || isUnspaced(code)) break;
    if (code === NEWLINE || (code === COMMA && partsRows(text, at))) {
      token.start = at;
      token.end = at + 1;
      token.kind = 'break';
      return true;
    }
  }
  if (at >= length) return false;
  token.start = at++;
  let hash = stir(1, code);
  let hasDigit = isDigit(code);
  const isCharacter = isUnspaced(code);
  if (!isCharacter) {
    for (; at < length; at++) {
      code = text.charCodeAt(at);
      if (isPlain(code)) hasDigit ||= isDigit(code);
      else if (!isLetter(code) && !(isJoiner(code) && at + 1 < length && isPlain(text.charCodeAt(at + 1)))) break;
      hash = stir(hash, code);
    }
  }
  token.end = at;
  token.hash = settle(hash);
  token.kind = hasDigit ? 'value' : isCharacter ? 'character' : 'word';
  return true;
}

export function tokensOf(words: string): string[] {
  const text = words.toLowerCase();
  const tokens: string[] = [];
  for (const token = beforeFirstToken(); advance(token, text); )
    if (token.kind !== 'break') tokens.push(text.slice(token.start, token.end));
  return tokens;
}

export const hasDigit = (text: string): boolean => /\d/.test(text);

/** Made by a machine, like a hash or a nonce: digits and letters take turns, or the digits are too many for an amount. */
export function isOpaque(token: string): boolean {
  return token.length >= 8 && /\d[a-z]{1,8}\d.{0,12}[a-z]|[a-z]\d{1,8}[a-z].{0,12}\d|\d{10}/i.test(token);
}

const BOOKKEEPING =
  /(?:^|[^a-z])(?:(?:req|request|trace|span|correlation|session)[ _-]?id|nonce|idempotency|etag|time ?stamp|ts|elapsed|uptime|age|took|latency|duration|attempts?|retry|retries|tries|polls?|revision|rev|seq|heartbeat|pid|ttl|next[ _-]?(?:page|offset)|tokens|credits|quota|rate[ _-]?limit)(?![a-z])|耗时|用时|尝试|重试|请求(?:号|编号|id)|流水号|时间戳/;

/** Lower-case words that lead up to something that a call records about itself, and that says nothing about the task. */
export const tellsOfBookkeeping = (words: string): boolean => BOOKKEEPING.test(words);

/** The same for the name of a field. */
export const isBookkeeping = remembering((name) =>
  BOOKKEEPING.test(name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase()),
);

const STUTTER = /((?:(?<![a-zA-Z])[a-zA-Z]{2}|[\u3040-\u9fff].).{1,22}?)\1\1+/g;
const LONGEST_STUTTER = 400;
const LONGEST_PIECE = 24;
/** What an earlier text left here can only cause one more look. */
const lastPlaces = new Int16Array(1024);

/** Whether some three characters stand three times, evenly spaced. Few texts are so, and it is far quicker to tell than a stutter. */
function mayStutter(text: string): boolean {
  for (let at = 0, triple = 0; at < text.length; at++) {
    triple = (triple << 8) | (text.charCodeAt(at) & 0xff);
    const slot = Math.imul(triple << 8, 0x2c1b3c6d) >>> 22;
    const gap = at - (lastPlaces[slot] ?? 0);
    lastPlaces[slot] = at;
    if (gap < 3 || gap > LONGEST_PIECE || at < 2 * gap + 2) continue;
    if (text.startsWith(text.slice(at - 2, at + 1), at - 2 - 2 * gap)) return true;
  }
  return false;
}

/** Output that is fed back in grows by a piece each time, as in "Copy of Copy of Copy of", and says no more for it. */
export function withoutStutter(text: string): string {
  return text.length <= LONGEST_STUTTER && mayStutter(text) ? text.replace(STUTTER, '$1$1') : text;
}

const WINDOWS = 8;

/** A text of about `length` characters at most: its start, its end, and windows spread over what lies between. */
export function sample(text: string, length: number): string {
  if (text.length <= length) return text;
  const third = Math.floor(length / 3);
  const stride = (text.length - 2 * third) / WINDOWS;
  const windows = Array.from({ length: WINDOWS }, (_, index) => {
    const start = third + index * stride;
    return text.slice(start, start + third / WINDOWS);
  });
  return [text.slice(0, third), ...windows, text.slice(-third)].join('\n');
}
