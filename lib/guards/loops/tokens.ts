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
const isJoiner = (code: number) => code === 0x2d || code === 0x2e || code === 0x5f;
/** Chinese and Japanese are written without spaces. */
const isUnspaced = (code: number): boolean => code >= 0x3040 && code <= 0x9fff;

const NEWLINE = 0x0a;
const COMMA = 0x2c;
const isCloser = (code: number) => code === 0x29 || code === 0x5d || code === 0x7d;
const separatesRows = (text: string, comma: number) =>
  comma > 0 && isCloser(text.charCodeAt(comma - 1)) && /^ ?[({[]/.test(text.slice(comma + 1, comma + 3));

const mix = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);
const finish = (hash: number) => (hash ^ (hash >>> 15)) >> 1;

/** A small number that stands for a text. Unlike a slice, it holds no result in memory. */
export function hashOf(text: string, seed = 1): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return finish(hash);
}

/** A wider hash, for calls. With the narrow one, 100,000 different calls would likely seem to hold a repeat. */
export const wideHashOf = (text: string): number => (hashOf(text, 0x5bd1e995) & 0x1fffff) * 2 ** 31 + hashOf(text);

/** The hash of one thing followed by another. */
export const joined = (first: number, second: number): number => finish(mix(Math.imul(first, 0x2c1b3c6d), second));

export const beforeFirstToken = (): Token => ({ start: 0, end: 0, hash: 0, kind: 'break' });

/** Moves `token` on through a lower-case text, and says whether there was another. Every result passes through here, so it makes no strings. */
export function nextToken(token: Token, text: string): boolean {
  const { length } = text;
  let at = token.end;
  let code = 0;
  for (; at < length; at++) {
    code = text.charCodeAt(at);
    if (isPlain(code) || isLetter(code) || isUnspaced(code)) break;
    if (code === NEWLINE || (code === COMMA && separatesRows(text, at))) {
      token.start = at;
      token.end = at + 1;
      token.kind = 'break';
      return true;
    }
  }
  if (at >= length) {
    token.end = length;
    return false;
  }
  token.start = at++;
  let hash = mix(1, code);
  let hasDigit = isDigit(code);
  const isCharacter = isUnspaced(code);
  if (!isCharacter) {
    for (; at < length; at++) {
      code = text.charCodeAt(at);
      if (isPlain(code)) hasDigit ||= isDigit(code);
      else if (!isLetter(code) && !(isJoiner(code) && at + 1 < length && isPlain(text.charCodeAt(at + 1)))) break;
      hash = mix(hash, code);
    }
  }
  token.end = at;
  token.hash = finish(hash);
  token.kind = hasDigit ? 'value' : isCharacter ? 'character' : 'word';
  return true;
}

/** The different tokens of a text, in lower case, by their hashes. */
export type Tokens = ReadonlyMap<number, string>;

export function tokensIn(words: string): Tokens {
  const text = words.toLowerCase();
  const tokens = new Map<number, string>();
  for (const token = beforeFirstToken(); nextToken(token, text); ) {
    if (token.kind !== 'break') tokens.set(token.hash, text.slice(token.start, token.end));
  }
  return tokens;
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
