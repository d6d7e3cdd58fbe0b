/**
 * A number in [0, 1) that depends on the seed and keys alone. No draw moves another, so a resumed run, a fork and
 * a run under other limits all get the same luck at the same step.
 */
export function draw(seed: number, ...keys: (string | number)[]): number {
  const text = `${seed}/${keys.join('/')}`;
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  // FNV-1a leaves neighbouring keys close together; these rounds spread them.
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** A short name for a text, which no other is likely to have. */
export const fingerprint = (text: string): string =>
  [1, 2].map((seed) => draw(seed, text).toString(36).slice(2, 9)).join('');
