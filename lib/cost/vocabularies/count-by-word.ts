import type { CountTokens } from '../../core/ports';

const SLOT_BITS = 18;
/** A slot holds a word's two hashes, and its count. */
const SLOT_SIZE = 3;

const isLetter = (code: number) => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
const isDigit = (code: number) => code >= 0x30 && code <= 0x39;
const [SPACE, APOSTROPHE, LAST_ASCII] = [0x20, 0x27, 0x7f];

/** OpenAI's vocabularies end a token before the first of any spaces, and after digits or letters, except before `'s`. */
function endsWord(last: number, next: number): boolean {
  if (next > LAST_ASCII) return false;
  if (next === SPACE) return last > LAST_ASCII ? /\P{White_Space}/u.test(String.fromCharCode(last)) : last > SPACE;
  return isLetter(last) ? !isLetter(next) && next !== APOSTROPHE : isDigit(last) && !isDigit(next);
}

/**
 * Gives the same counts as `count`, but sooner, since most words have been counted before. A word, with the spaces and
 * marks before it, is remembered by 64 bits of hash, so memory is fixed and holds no text.
 */
export function countByWord(count: CountTokens): CountTokens {
  const slots = new Int32Array(SLOT_SIZE << SLOT_BITS);
  return (text) => {
    let tokens = 0;
    for (let start = 0, end = 0; start < text.length; start = end) {
      let low = 1;
      let high = 1;
      for (let last = 0; end < text.length; end++) {
        const code = text.charCodeAt(end);
        if (endsWord(last, code)) break;
        low = Math.imul(low ^ code, 0x01000193);
        high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
        last = code;
      }
      const slot = SLOT_SIZE * (high >>> (32 - SLOT_BITS));
      if (slots[slot] !== low || slots[slot + 1] !== high) slots.set([low, high, count(text.slice(start, end))], slot);
      tokens += slots[slot + 2] ?? 0;
    }
    return tokens;
  };
}
