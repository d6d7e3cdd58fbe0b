import { byteLength } from '../../core/bytes';
import type { TokenSpan } from './vocabulary';

const isSpace = (character: string | undefined): boolean => character?.trim() === '';

/** Cuts the text itself at its tokens' ends, so the pieces join back to it even if the vocabulary rewrote it. */
export function piecesOf(text: string, spans: readonly TokenSpan[]): string[] {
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
