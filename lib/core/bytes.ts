const encoder = new TextEncoder();

/** In UTF-8. */
export function byteLength(text: string): number {
  return /\P{ASCII}/u.test(text) ? encoder.encode(text).length : text.length;
}
