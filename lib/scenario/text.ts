// Every file becomes text here.
import { InputError } from '../core/errors';
import { LIMITS, tooLarge } from '../core/limits';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Tells the user something about how a file was read. */
export type Note = (message: string) => void;

const NEWLINE = 0x0a;

const unreadable = (name: string) =>
  new InputError(`${name} is damaged, or is not text in an encoding that Reins can tell. Save it as UTF-8 text.`);

/** Undefined for bytes that are not UTF-8. With `stream`, they may end inside a character. */
export function decodeUtf8(bytes: ArrayBuffer | Uint8Array, stream = false): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream });
  } catch {
    return undefined;
  }
}

/** UTF-16 with no byte order mark passes for UTF-8, but for the zero byte in its first letter. */
const startsWide = (bytes: Uint8Array) => bytes.subarray(0, 2).includes(0);
const isAscii = (bytes: Uint8Array) => decodeUtf8(bytes)?.length === bytes.length;

/** Each line with its end. */
function* splitLines(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    yield bytes.subarray(start, end);
    start = end;
  }
}

/** Judged by its lines, so that one which a crash has cut does not make the rest another encoding. */
function isUtf8(bytes: Uint8Array, stream: boolean): boolean {
  const lines = [...splitLines(bytes)].filter((line) => !isAscii(line));
  const valid = lines.filter((line) => decodeUtf8(line, stream) !== undefined);
  return !startsWide(bytes) && valid.length >= lines.length / 2;
}

/** Undefined where the bytes are to be read as UTF-8, and refused if they are not. */
async function otherDecoder(bytes: Uint8Array, name: string, stream: boolean, note?: Note) {
  if (isUtf8(bytes, stream)) return undefined;
  const decoder = (await import('./detect-encoding')).detectDecoder(bytes);
  if (!decoder || decoder.encoding === 'utf-8') return undefined;
  if (!decoder.encoding.startsWith('utf')) note?.(`${name} is not UTF-8, and was read as ${decoder.encoding}.`);
  return (chunk: Uint8Array) => {
    try {
      return decoder.decode(chunk, { stream });
    } catch {
      throw unreadable(name);
    }
  };
}

/** The text of a whole file. */
export async function decodeText(bytes: Uint8Array, name: string, note?: Note): Promise<string> {
  const utf8 = decodeUtf8(bytes);
  if (utf8 !== undefined && !startsWide(bytes)) return utf8;
  const text = (await otherDecoder(bytes, name, false, note))?.(bytes) ?? utf8;
  if (text === undefined) throw unreadable(name);
  return text;
}

/** A stream as UTF-8. ASCII is the same in every encoding, so the first chunk that holds more decides. */
export async function* asUtf8(chunks: Chunks, name: string, note?: Note): AsyncGenerator<Uint8Array> {
  let isDecided = false;
  let decode: ((chunk: Uint8Array) => string) | undefined;
  for await (const chunk of chunks) {
    if (!isDecided && (startsWide(chunk) || !isAscii(chunk))) {
      decode = await otherDecoder(chunk, name, true, note);
      isDecided = true;
    }
    yield decode ? new TextEncoder().encode(decode(chunk)) : chunk;
  }
}

function joined(pieces: Uint8Array[], size: number): Uint8Array {
  const whole = new Uint8Array(size);
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** The lines of a stream of any length, trimmed. `text` is undefined where a line is damaged. */
export async function* readLines(chunks: Chunks, name: string, note?: Note) {
  let pieces: Uint8Array[] = [];
  let size = 0;
  let number = 1;
  const line = () => ({ number, text: decodeUtf8(joined(pieces, size))?.trim() });
  for await (const chunk of asUtf8(chunks, name, note)) {
    for (const piece of splitLines(chunk)) {
      pieces.push(piece);
      size += piece.length;
      if (size > LIMITS.logBytes) throw tooLarge(`${name}, line ${number},`, LIMITS.logBytes);
      if (piece.at(-1) !== NEWLINE) continue;
      yield line();
      [pieces, size, number] = [[], 0, number + 1];
    }
  }
  if (size > 0) yield line();
}
