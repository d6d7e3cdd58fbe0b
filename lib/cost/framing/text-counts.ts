import { byteLength } from '../../core/bytes';
import type { CountTokens } from '../../core/ports';

/** Past this many letters a run is no word, and a vocabulary may spell it out. */
const LONGEST_WORD = 16;
/** Vocabularies made for English cut up the longer words of other languages. */
const SHORT_WORD = 7;
const SPACE = 32;

export const scaled =
  (factor: number) =>
  (count: CountTokens): CountTokens =>
  (text) =>
    count(text) * factor;

/** For vocabularies with a token for each digit. Ours take three at a time. */
export function withSingleDigits(count: CountTokens): CountTokens {
  return (text) => {
    let tokens = count(text);
    for (const [digits] of text.matchAll(/\d{2,3}/g)) tokens += digits.length - 1;
    return tokens;
  };
}

/** Tokens for all that vocabularies disagree on: digits, signs, indents, capitals and long words. */
function tokensBeyondWords(text: string): number {
  let tokens = 0;
  let letters = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isCapital = code >= 65 && code <= 90;
    if (isCapital || (code >= 97 && code <= 122)) {
      letters++;
      if (letters > LONGEST_WORD) tokens += 1;
      else if (letters > SHORT_WORD || (isCapital && letters > 1)) tokens += 0.5;
    } else {
      const followsWord = code === SPACE && letters > 0;
      if (!followsWord) tokens += 1;
      letters = 0;
    }
  }
  return tokens;
}

/**
 * The most tokens in a vocabulary that we don't have. Only plain Latin words are trusted to merge, into at most
 * `factor` times our count. Other scripts and emoji take a token a byte, which is all that any text can take.
 */
export function mostInUnknown(factor: number) {
  return (count: CountTokens): CountTokens =>
    (text) => {
      const bytes = byteLength(text);
      return Math.min(bytes, count(text) * factor + tokensBeyondWords(text) + bytes - text.length);
    };
}

/** An upper bound in OpenAI's vocabularies, which holds even if the user counts with another one. */
export function mostInKnown(count: CountTokens): CountTokens {
  return (text) => count(text) * 1.15 + (byteLength(text) - text.length) / 2;
}
