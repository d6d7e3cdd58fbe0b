import { asText, isDeeperThan, isJsonObject, type Json, type JsonObject, parseJson } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { mediaMarker } from '../../core/media';

/** A log wraps a tool's values in levels of its own. */
export const DEEPEST_RECORD = LIMITS.depth * 2;

type Maybe = Json | undefined;

/** Dotted paths, already split. The same few dozen are looked up in every message. */
const cuts = new Map<string, [head: string, rest: string]>();

function fieldAt(root: Maybe, path: string): Maybe {
  if (!isJsonObject(root)) return undefined;
  if (Object.hasOwn(root, path)) return root[path];
  const dot = path.indexOf('.');
  if (dot < 0) return undefined;
  let cut = cuts.get(path);
  if (!cut) {
    cut = [path.slice(0, dot), path.slice(dot + 1)];
    cuts.set(path, cut);
  }
  return Object.hasOwn(root, cut[0]) ? fieldAt(root[cut[0]], cut[1]) : undefined;
}

/** Makes a reader of the first dotted path that holds a value of one kind. Formats spell one thing in many ways. */
function firstOf<Value>(convert: (value: Json) => Value | undefined) {
  return (root: Maybe, ...paths: string[]): Value | undefined => {
    for (const path of paths) {
      const field = fieldAt(root, path);
      const value = field === undefined || field === null ? undefined : convert(field);
      if (value !== undefined) return value;
    }
    return undefined;
  };
}

/** Tracers store JSON inside strings, sometimes twice over. Other text stays as it is. */
export function unwrap(value: Maybe): Maybe {
  if (typeof value !== 'string' || !/^\s*["[{]/.test(value)) return value;
  const inner = parseJson(value);
  return inner === undefined || isDeeperThan(inner, DEEPEST_RECORD) ? value : unwrap(inner);
}

function numberOf(value: Json): number | undefined {
  const number = typeof value === 'bigint' || (typeof value === 'string' && value.trim()) ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) && number >= 0 ? number : undefined;
}

/** A count, a duration or dollars. A huge value is taken for damage, since it would spoil every sum. */
export function readAmount(value: Json): number | undefined {
  const number = numberOf(value);
  return number !== undefined && number < 1e12 ? number : undefined;
}

/** ISO text, `[seconds, nanoseconds]`, or a count since 1970 whose unit shows in its size. No zone means UTC. */
function readTime(value: Json): number | undefined {
  if (Array.isArray(value)) return numberOf(Number(value[0]) * 1e3 + Number(value[1]) / 1e6);
  const count = numberOf(value);
  if (count !== undefined)
    return count / (count > 1e17 ? 1e6 : count > 1e14 ? 1e3 : count > 1e11 ? 1 : 1e-3) || undefined;
  if (typeof value !== 'string') return undefined;
  return Date.parse(/(?:Z|[+-]\d\d:?\d\d)$/.test(value) ? value : `${value}Z`) || undefined;
}

export const anyAt = firstOf((value) => value);
export const textAt = firstOf((value) => (typeof value === 'string' && value ? value : undefined));
export const idAt = firstOf((value) => (typeof value === 'object' || value === '' ? undefined : String(value)));
export const numberAt = firstOf(readAmount);
export const timeAt = firstOf(readTime);
export const objectAt = firstOf((value) => (isJsonObject(value) ? value : undefined));
export const listAt = firstOf((value) => (Array.isArray(value) ? value : undefined));

export function objectsAt(root: Maybe, ...paths: string[]): JsonObject[] {
  return (listAt(root, ...paths) ?? []).filter(isJsonObject);
}

export const has = (root: Maybe, ...paths: string[]): boolean => anyAt(root, ...paths) !== undefined;

/** A tool's result as the model read it: the text of its text parts, and anything else as JSON. */
export function resultText(value: Maybe): string {
  const parts = Array.isArray(value) ? value : (listAt(value, 'content') ?? []);
  const isParts = parts.some((part) => has(part, 'type') && has(part, 'text')) || parts.some(isMedia);
  if (!isParts) return asText(value ?? '');
  return parts
    .map((part) => (isMedia(part) ? mediaMarker(asText(part)) : asText(anyAt(part, 'text') ?? part)))
    .join('\n');
}

const isMedia = (part: Json) => /^(?:input_)?(?:image(?:_url|-data)?|media|audio)$/.test(textAt(part, 'type') ?? '');
