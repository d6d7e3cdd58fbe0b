import { byteLength } from '../../core/bytes';

/** How much of a text one token covers. */
export interface TokenSpan {
  /** In UTF-8. */
  bytes: number;
  /** Whether it starts with white space. Set by vocabularies that add or drop spaces between words. */
  spaced?: boolean;
}

/** Only ever given short texts, so it need not be linear. */
export interface Vocabulary {
  count(text: string): number;
  spans(text: string): TokenSpan[];
}

const isSpace = (character: string | undefined): boolean => character?.trim() === '';

/** Cuts the text itself at its tokens' ends, so the pieces join back to it even if the vocabulary rewrote it. */
export function splitIntoTokens(text: string, spans: readonly TokenSpan[]): string[] {
  const characters = [...text];
  let next = 0;
  let bytes = 0;
  const pieces = spans.map((span, index) => {
    const start = next;
    if (span.spaced === false) while (isSpace(characters[next])) next++;
    const spaceWasAdded = span.spaced === true && !isSpace(characters[next]);
    bytes += span.bytes - (spaceWasAdded ? 1 : 0);
    for (; next < characters.length; next++) {
      const width = byteLength(characters[next] ?? '');
      if (width > bytes) break;
      bytes -= width;
    }
    return characters.slice(start, index === spans.length - 1 ? undefined : next).join('');
  });
  return pieces.length > 0 ? pieces : [text];
}

export const CHUNK_LENGTH = 2048;
const LOOK_BACK = 256;

/** Matches where every vocabulary ends a token anyway: after a word, before a space or punctuation. */
const WORD_END = /(?<=[\p{L}\p{N}])[ \n",.:;/+，。]/uy;

function cutBefore(text: string, limit: number): number {
  for (let at = limit; at > limit - LOOK_BACK; at--) {
    WORD_END.lastIndex = at;
    if (WORD_END.test(text)) return at;
  }
  const splitsPair = (text.codePointAt(limit - 1) ?? 0) > 0xffff;
  return splitsPair ? limit - 1 : limit;
}

/**
 * Cuts a text into short parts, so that tokenising takes linear time whatever it holds.
 * Only a cut through an unbroken run can change the count, by a token or so.
 */
export function* splitIntoChunks(text: string): Generator<string> {
  let start = 0;
  while (text.length - start > CHUNK_LENGTH) {
    const end = cutBefore(text, start + CHUNK_LENGTH);
    yield text.slice(start, end);
    start = end;
  }
  if (start < text.length) yield text.slice(start);
}
