// Every file becomes text here.
import { InputError } from '../core/errors';
import { LIMITS, tooLarge } from '../core/limits';
import { sumOf } from '../core/sum';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Tells the user something about how a file was read. */
export type Note = (message: string) => void;

const NEWLINE = 0x0a;
const STRICT_UTF8 = new TextDecoder('utf-8', { fatal: true });

const unreadable = (name: string) =>
  new InputError(`${name} is damaged, or is not text in an encoding that Reins can tell. Save it as UTF-8 text.`);

/** Undefined for bytes that are not UTF-8. */
export function decodeUtf8(bytes: ArrayBuffer | Uint8Array): string | undefined {
  try {
    return STRICT_UTF8.decode(bytes);
  } catch {
    return undefined;
  }
}

const isAscii = (bytes: Uint8Array) => decodeUtf8(bytes)?.length === bytes.length;

/** Each line with its end. */
export function* splitLines(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    yield bytes.subarray(start, end);
    start = end;
  }
}

/** A line that a crash has cut does not make the rest another encoding. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes, { stream: true });
  const special = text.match(/\P{ASCII}/gu) ?? [];
  return special.filter((character) => character === '\ufffd').length <= special.length / 2;
}

/** Undefined for UTF-8. The decoder is not the platform's, since Node 20 misreads Windows-1252. */
async function decoderFor(sample: Uint8Array, name: string, note?: Note) {
  if (isMostlyUtf8(sample)) return undefined;
  const [chardet, { TextDecoder }] = await Promise.all([import('chardet'), import('@exodus/bytes/encoding.js')]);
  const encoding = chardet.default.detect(sample) ?? 'UTF-8';
  if (!encoding.startsWith('UTF')) note?.(`${name} is not UTF-8, and was read as ${encoding}.`);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  return (chunk: Uint8Array, stream: boolean) => {
    try {
      decoder ??= new TextDecoder(encoding, { fatal: true });
      return decoder.decode(chunk, { stream });
    } catch {
      throw unreadable(name);
    }
  };
}

/** The text of a whole file. */
export async function decodeText(bytes: Uint8Array, name: string, note?: Note): Promise<string> {
  const text = decodeUtf8(bytes) ?? (await decoderFor(bytes, name, note))?.(bytes, false);
  if (text === undefined || text.includes('\0')) throw unreadable(name);
  return text;
}

/** The text of a file that a person picked in the page. */
export async function readFileText(file: File, maxBytes = Infinity, note?: Note): Promise<string> {
  if (file.size > maxBytes) throw tooLarge(file.name, maxBytes);
  return decodeText(new Uint8Array(await file.arrayBuffer()), file.name, note);
}

/** A stream as UTF-8. ASCII is the same in every encoding, so the first chunk that holds more decides. */
export async function* asUtf8(chunks: Chunks, name: string, note?: Note): AsyncGenerator<Uint8Array> {
  let isDecided = false;
  let decode: Awaited<ReturnType<typeof decoderFor>>;
  for await (const chunk of chunks) {
    if (!isDecided && !isAscii(chunk)) {
      isDecided = true;
      decode = await decoderFor(chunk, name, note);
    }
    yield decode ? new TextEncoder().encode(decode(chunk, true)) : chunk;
  }
}

export function joinBytes(pieces: Uint8Array[]): Uint8Array {
  if (pieces.length === 1 && pieces[0]) return pieces[0];
  const whole = new Uint8Array(sumOf(pieces, ({ length }) => length));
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
  const line = () => ({ number, text: decodeUtf8(joinBytes(pieces))?.trim() });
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
