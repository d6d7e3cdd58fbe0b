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
export function hashOf(text: string, seed = 1): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = stir(hash, text.charCodeAt(index));
  return settle(hash);
}

/** The same for texts that differ only in case, width, spacing or punctuation. 1.5 is not 15, and "*" is not ".". */
export function looseHashOf(words: string, seed = 1): number {
  const text = words.normalize('NFKC').toLowerCase();
  let hash = seed;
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
  return hash === seed ? hashOf(text.trim(), seed) : settle(hash);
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
