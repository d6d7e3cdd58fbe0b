const encoder = new TextEncoder();

/** In UTF-8. */
export function byteLength(text: string): number {
  return /\P{ASCII}/u.test(text) ? encoder.encode(text).length : text.length;
}

/** Passes bytes through, and tells `watch` how many have come so far. If it throws, the stream fails. */
export function byteMeter(watch: (total: number) => void): TransformStream<Uint8Array, Uint8Array> {
  let total = 0;
  return new TransformStream({
    transform(chunk, stream) {
      total += chunk.length;
      watch(total);
      stream.enqueue(chunk);
    },
  });
}

/** Chunks are kept small, so that progress is reported and a cancel is noticed soon. */
export const LARGEST_CHUNK = 64 * 1024;

/** Written out because Safari does not support `for await` on a stream. */
export async function* readStream(
  stream: ReadableStream<Uint8Array>,
  most = LARGEST_CHUNK,
): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      for (let at = 0; at < next.value.length; at += most) yield next.value.subarray(at, at + most);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
