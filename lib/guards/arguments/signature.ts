import type { Call } from '../../core/events';
import { isJsonObject, type Json } from '../../core/json';
import { skeletonOf } from '../../text/words';

/** Past this, a text is content, such as code, in which every comma matters. */
const LONGEST_NAME = 80;

function respelled(text: string): string {
  if (text.length > LONGEST_NAME) return text.trim();
  // 1.5 and 15 are different numbers, and "*" and "." are different patterns.
  if (/^\s*-?\d+(?:\.\d+)?\s*$/.test(text)) return text.trim();
  return skeletonOf(text.replace(/(?<=\d)[^\p{L}\p{N}]+(?=\d)/gu, 'ˌ')) || text.trim();
}

function canonical(value: Json, spell: (text: string) => string): string {
  if (typeof value === 'string') return spell(value);
  if (Array.isArray(value)) return `[${value.map((item) => canonical(item, spell)).join('\0')}]`;
  if (!isJsonObject(value)) return String(value);
  const keys = Object.keys(value).filter((key) => value[key] !== null);
  return `{${keys
    .sort()
    .map((key) => `${key}:${canonical(value[key] ?? null, spell)}`)
    .join('\0')}}`;
}

/** The same for calls that differ only in key order, case, spacing or punctuation. */
export function looseSignature(call: Call): string {
  return call.tool + canonical(call.arguments, respelled);
}

/** The same for calls that differ only in key order, in a null for a key left out, or in quotes around a number. */
export function exactSignature(call: Call): string {
  return call.tool + canonical(call.arguments, (text) => text);
}
