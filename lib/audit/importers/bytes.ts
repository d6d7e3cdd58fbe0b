import { Gunzip } from 'fflate';
import { Decompress } from 'fzstd';
import { LARGEST_CHUNK, readStream } from '../../core/bytes';
import { errorMessage, InputError } from '../../core/errors';
import { LIMITS, tooLarge } from '../../core/limits';
import { isRunLog } from '../../scenario/run-log';

/** As much of a `File` as is needed. It may be streamed more than once. */
export interface LogFile {
  name: string;
  size: number;
  /** It was found in a folder, and so may be anything. */
  isInFolder?: boolean;
  stream(): ReadableStream<Uint8Array<ArrayBuffer>>;
}

/** Small, since a few packed bytes can swell to many. */
const PACKED_PIECE = 4096;

/** Unlike `DecompressionStream`, these decoders give every byte that comes before the damage. */
async function* unpack(file: LogFile, Decoder: typeof Gunzip | typeof Decompress): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const decoder = new Decoder((bytes: Uint8Array) => {
    for (let at = 0; at < bytes.length; at += LARGEST_CHUNK) ready.push(bytes.subarray(at, at + LARGEST_CHUNK));
  });
  for await (const piece of readStream(file.stream(), PACKED_PIECE)) {
    decoder.push(piece);
    yield* ready.splice(0);
  }
  decoder.push(new Uint8Array(), true);
  yield* ready;
}

const gunzip = (file: LogFile) => readStream(file.stream().pipeThrough(new DecompressionStream('gzip')));

async function* salvageGzip(file: LogFile): AsyncGenerator<Uint8Array> {
  yield* unpack(file, Gunzip);
  throw new Error('it is damaged');
}

/** Unpacking alone is quick, so a file that would swell past the limit is refused before any of it is audited. */
async function measure(name: string, chunks: AsyncIterable<Uint8Array>) {
  let [size, isDamaged] = [0, false];
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > LIMITS.logBytes) break;
    }
  } catch {
    isDamaged = true;
  }
  if (size > LIMITS.logBytes) throw tooLarge(`${name}, unpacked,`, LIMITS.logBytes);
  return { size, isDamaged };
}

async function firstChunk(chunks: AsyncGenerator<Uint8Array>): Promise<Uint8Array> {
  for await (const chunk of chunks) return chunk;
  return new Uint8Array();
}

const isGzip = ([first, second]: Uint8Array) => first === 0x1f && second === 0x8b;
const isZstd = (head: Uint8Array) => [0x28, 0xb5, 0x2f, 0xfd].every((byte, index) => head[index] === byte);

/** The start of the file's text. Empty if it cannot be read, which reading it in full then reports. */
export async function readHead(file: LogFile): Promise<string> {
  try {
    const head = await firstChunk(readStream(file.stream()));
    const Decoder = isGzip(head) ? Gunzip : isZstd(head) && Decompress;
    return new TextDecoder().decode(Decoder ? await firstChunk(unpack(file, Decoder)) : head);
  } catch {
    return '';
  }
}

/** The file's bytes, unpacked if they are gzip or zstd, and how many there will be. */
export async function openBytes(file: LogFile) {
  const head = await firstChunk(readStream(file.stream())).catch((error: unknown) => {
    throw error instanceof InputError ? error : new InputError(`${file.name} cannot be read: ${errorMessage(error)}`);
  });
  if (isZstd(head))
    return { ...(await measure(file.name, unpack(file, Decompress))), chunks: unpack(file, Decompress) };
  if (isGzip(head)) {
    // The platform's decoder is quicker, and alone verifies the checksum.
    const whole = await measure(file.name, gunzip(file));
    if (!whole.isDamaged) return { ...whole, chunks: gunzip(file) };
    return { ...(await measure(file.name, salvageGzip(file))), chunks: salvageGzip(file) };
  }
  // Reins sets no limit on the logs that it writes, so it has none on reading them.
  if (file.size > LIMITS.logBytes && !isRunLog(new TextDecoder().decode(head)))
    throw tooLarge(file.name, LIMITS.logBytes);
  return { size: file.size, isDamaged: false, chunks: readStream(file.stream()) };
}
