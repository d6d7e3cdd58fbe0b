import { errorMessage, InputError } from '../../core/errors';
import { LIMITS, tooLarge } from '../../core/limits';
import { isRunLog } from '../../scenario/run-log';

/** As much of a `File` as is needed. It may be streamed more than once. */
export interface LogFile {
  name: string;
  size: number;
  stream(): ReadableStream<Uint8Array<ArrayBuffer>>;
}

/** Chunks are kept small, so that progress is reported and a cancel is noticed soon. */
const LARGEST_CHUNK = 64 * 1024;

/** Written out because Safari does not support `for await` on a stream. */
export async function* readStream(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      for (let at = 0; at < next.value.length; at += LARGEST_CHUNK) yield next.value.subarray(at, at + LARGEST_CHUNK);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

const unpacked = (file: LogFile) => readStream(file.stream().pipeThrough(new DecompressionStream('gzip')));

/** Unpacking alone is quick, so a file that would swell past the limit is refused before any of it is audited. */
async function unpackedSize(file: LogFile): Promise<number> {
  let size = 0;
  try {
    for await (const chunk of unpacked(file)) {
      size += chunk.length;
      if (size > LIMITS.logBytes) break;
    }
  } catch {
    // Ignored here: the real read hits the same damage, reports it, and keeps the runs before it.
  }
  if (size > LIMITS.logBytes) throw tooLarge(`${file.name}, unpacked,`, LIMITS.logBytes);
  return size;
}

/** The file's bytes, unpacked if they are gzip, and how many there will be. */
export async function openBytes(file: LogFile): Promise<{ size: number; chunks: AsyncIterable<Uint8Array> }> {
  const peek = readStream(file.stream());
  const head = await peek.next().catch((error: unknown) => {
    throw error instanceof InputError ? error : new InputError(`${file.name} cannot be read: ${errorMessage(error)}`);
  });
  await peek.return(undefined);
  const [first, second] = head.value ?? [];
  if (first === 0x1f && second === 0x8b) return { size: await unpackedSize(file), chunks: unpacked(file) };
  // Reins sets no limit on the logs that it writes, so it has none on reading them.
  if (file.size > LIMITS.logBytes && !isRunLog(new TextDecoder().decode(head.value)))
    throw tooLarge(file.name, LIMITS.logBytes);
  return { size: file.size, chunks: readStream(file.stream()) };
}
