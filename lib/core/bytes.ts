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
