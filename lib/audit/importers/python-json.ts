import { type Json, parseJson } from '../../core/json';

const [QUOTE, BACKSLASH] = [0x22, 0x5c];
const encode = (text: string) => new TextEncoder().encode(text);

/** By first letter: what Python writes for a number that JSON lacks, and JSON that stands in for it. */
const WORDS = new Map(
  Object.entries({ NaN: 'null', Infinity: '1e999' }).map(([word, json]) => [word.charCodeAt(0), { word, json }]),
);

/** Makes the JSON of Python's `json.dump` standard, a piece at a time. Throws at a word that only starts like these. */
export function createPythonFilter() {
  let [isInString, isEscaped, restOfWord] = [false, false, ''];
  return (piece: Uint8Array): Uint8Array[] => {
    const standard: Uint8Array[] = [];
    let from = 0;
    for (let at = 0; at < piece.length; at++) {
      const byte = piece[at] ?? 0;
      const found = isInString ? undefined : WORDS.get(byte);
      if (restOfWord) {
        if (byte !== restOfWord.charCodeAt(0)) throw new SyntaxError('Not JSON');
        [restOfWord, from] = [restOfWord.slice(1), at + 1];
      } else if (found) {
        standard.push(piece.subarray(from, at), encode(found.json));
        [restOfWord, from] = [found.word.slice(1), at + 1];
      } else if (byte === QUOTE && !isEscaped) isInString = !isInString;
      isEscaped = byte === BACKSLASH && !isEscaped;
    }
    return [...standard, piece.subarray(from)];
  };
}

export function parsePythonJson(text: string): Json | undefined {
  const decoder = new TextDecoder();
  try {
    const pieces = createPythonFilter()(encode(text));
    return parseJson(pieces.map((piece) => decoder.decode(piece)).join(''));
  } catch {
    return undefined;
  }
}
