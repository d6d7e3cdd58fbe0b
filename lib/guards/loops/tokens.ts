/** One Chinese or Japanese character, or a word, number or id. Read in lower case. */
const TOKEN = /[\u3040-\u9fff]|[a-z0-9\u00c0-\u1fff\uac00-\ud7af]+(?:[-_.][a-z0-9]+)*/g;

export const tokensOf = (text: string): string[] => text.toLowerCase().match(TOKEN) ?? [];

export const hasDigit = (text: string): boolean => /\d/.test(text);

/** Made by a machine, like a hash or a nonce: digits and letters take turns, or the digits are too many for an amount. */
export function isOpaque(token: string): boolean {
  return token.length >= 8 && /\d[a-z]{1,8}\d.{0,12}[a-z]|[a-z]\d{1,8}[a-z].{0,12}\d|\d{10}/i.test(token);
}

const BOOKKEEPING =
  /(?:^|[^a-z])(?:(?:req|request|trace|span|correlation|session)[ _-]?id|nonce|idempotency|etag|time ?stamp|ts|elapsed|uptime|age|took|latency|duration|attempts?|retry|retries|tries|polls?|revision|rev|seq|heartbeat|pid|ttl|next[ _-]?(?:page|offset)|tokens|credits|quota|rate[ _-]?limit)(?![a-z])|耗时|用时|尝试|重试|请求(?:号|编号|id)|流水号|时间戳/;

/** The label of something that a call records about itself, and that says nothing about the task. */
export function isBookkeeping(label: string): boolean {
  return BOOKKEEPING.test(label.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase());
}

/** A small number that stands for a text, or carries `hash` on over it. Unlike a slice, it holds no result in memory. */
export function hashOf(text: string, hash = 1): number {
  let next = hash;
  for (let index = 0; index < text.length; index++) next = Math.imul(next ^ text.charCodeAt(index), 0x01000193);
  return (next ^ (next >>> 15)) >> 1;
}

const STUTTER = /((?:(?<![a-z])[a-z]{2}|[\u3040-\u9fff].).{1,22}?)\1{2,}/gi;
const LONGEST_STUTTER = 400;

/** Output that is fed back in grows by a piece each time, as in "Copy of Copy of Copy of", and says no more for it. */
export function withoutStutter(text: string): string {
  return text.length > LONGEST_STUTTER ? text : text.replace(STUTTER, '$1$1');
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
