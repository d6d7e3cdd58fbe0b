import { remembering } from './memory';

/** Made by a machine, like a hash or a nonce: digits and letters take turns, or the digits are too many for an amount. */
export function isOpaque(token: string): boolean {
  return token.length >= 8 && /\d[a-z]{1,8}\d.{0,12}[a-z]|[a-z]\d{1,8}[a-z].{0,12}\d|\d{10}/i.test(token);
}

const BOOKKEEPING =
  /(?:^|[^a-z])(?:(?:req|request|trace|span|correlation|session)[ _-]?id|nonce|idempotency|etag|time ?stamp|ts|elapsed|uptime|age|took|latency|duration|attempts?|retry|retries|tries|polls?|revision|rev|seq|heartbeat|pid|ttl|next[ _-]?(?:page|offset)|tokens|credits|quota|rate[ _-]?limit)(?![a-z])|耗时|用时|尝试|重试|请求(?:号|编号|id)|流水号|时间戳/;

/** Lower-case words that lead up to something that a call records about itself, and that says nothing about the task. */
export const tellsOfBookkeeping = (words: string): boolean => BOOKKEEPING.test(words);

/** The same for the name of a field. */
export const isBookkeeping = remembering((name) =>
  BOOKKEEPING.test(name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase()),
);

const STUTTER = /((?:(?<![a-zA-Z])[a-zA-Z]{2}|[\u3040-\u9fff].).{1,22}?)\1\1+/g;
const LONGEST_STUTTER = 400;
const LONGEST_PIECE = 24;
const lastPlaces = new Int16Array(1024);

/** Whether some three characters stand three times, evenly spaced. Few texts are so, and it is far quicker to tell than a stutter. */
function mayStutter(text: string): boolean {
  lastPlaces.fill(0);
  for (let at = 0, triple = 0; at < text.length; at++) {
    triple = (triple << 8) | (text.charCodeAt(at) & 0xff);
    const slot = Math.imul(triple << 8, 0x2c1b3c6d) >>> 22;
    const gap = at - (lastPlaces[slot] ?? 0);
    lastPlaces[slot] = at;
    if (gap < 3 || gap > LONGEST_PIECE || at < 2 * gap + 2) continue;
    if (text.startsWith(text.slice(at - 2, at + 1), at - 2 - 2 * gap)) return true;
  }
  return false;
}

/** Output that is fed back in grows by a piece each time, as in "Copy of Copy of Copy of", and says no more for it. */
export function withoutStutter(text: string): string {
  return text.length <= LONGEST_STUTTER && mayStutter(text) ? text.replace(STUTTER, '$1$1') : text;
}

const WINDOWS = 8;

/** A text of about `length` characters at most: its start, its end, and windows spread over what lies between. */
export function sample(text: string, length: number): string {
  if (text.length <= length) return text;
  const third = Math.floor(length / 3);
  const stride = (text.length - 2 * third) / WINDOWS;
  const windows = Array.from({ length: WINDOWS }, (_, index) => {
    const start = third + index * stride;
    return text.slice(start, start + third / WINDOWS);
  });
  return [text.slice(0, third), ...windows, text.slice(-third)].join('\n');
}
