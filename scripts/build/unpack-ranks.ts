/** A token's text, or its bytes where they are not whole characters. Its place in the list is its rank. */
export type Token = string | number[];

/** A rank is written as three digits in this base, with the characters from `!` on, which need no escapes. */
export const BASE = 59;
export const ZERO = 33;
/** In place of a first half: the token is the next of those that are spelled out. */
export const SPELLED = BASE ** 3 - 1;

/** `digits` has six rows, with a column for each token: the rank of its first half, and then that of its second. */
export function unpackRanks(digits: string, spelled: Token[]): Token[] {
  const count = digits.length / 6;
  const digit = (row: number, column: number) => digits.charCodeAt(row * count + column) - ZERO;
  const rankAt = (row: number, column: number) =>
    (digit(row, column) * BASE + digit(row + 1, column)) * BASE + digit(row + 2, column);
  const tokens: Token[] = [];
  for (let next = 0, rank = 0; rank < count; rank++) {
    const first = rankAt(0, rank);
    tokens.push(first === SPELLED ? (spelled[next++] ?? '') : `${tokens[first]}${tokens[rankAt(3, rank)]}`);
  }
  return tokens;
}
