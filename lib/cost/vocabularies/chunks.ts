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
export function* chunksOf(text: string): Generator<string> {
  let start = 0;
  while (text.length - start > CHUNK_LENGTH) {
    const end = cutBefore(text, start + CHUNK_LENGTH);
    yield text.slice(start, end);
    start = end;
  }
  if (start < text.length) yield text.slice(start);
}
