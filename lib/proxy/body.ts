import { LRUCache } from 'lru-cache';
import { isJsonObject, type Json, type JsonObject, parseJson } from '../core/json';
import { MEGABYTE } from '../core/limits';
import { Refusal } from './refusal';

/** A smaller body is parsed sooner than it is looked up. */
const SMALLEST_REMEMBERED = 32 * 1024;
/** A client that moves its cache marks changes this many of its latest items, at the most. */
const RECENT_ITEMS = 6;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = Buffer.from('"\\,[]{}');
const STAND_IN = Buffer.from('0');

/** Where a list begins, and where each of its items ends. */
interface Places {
  start: number;
  ends: number[];
}

/** Finds the list under a key of a JSON object that is known to be valid. */
function findList(json: Buffer, key: string): Places | undefined {
  let found: Places | undefined;
  let [depth, name, isInside] = [0, '', false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) {
      const from = ++at;
      while (json[at] !== QUOTE) at += json[at] === BACKSLASH ? 2 : 1;
      if (depth === 1) name = json.toString('latin1', from, at);
    } else if (byte === OPEN_LIST || byte === OPEN_MAP) {
      if (++depth !== 2) continue;
      isInside = byte === OPEN_LIST && name === key;
      if (isInside) found = { start: at + 1, ends: [] };
    } else if (byte === COMMA || byte === CLOSE_LIST || byte === CLOSE_MAP) {
      if (depth === 2 && isInside) found?.ends.push(at);
      if (byte !== COMMA) depth--;
    }
  }
  return found;
}

export function parseBody(bytes: Buffer): JsonObject {
  const body = parseJson(bytes.toString());
  if (!isJsonObject(body)) throw new Refusal('The body of the request is not a JSON object.');
  return body;
}

/**
 * Parses request bodies, each of which usually begins with the very bytes of an earlier one. The items of the history
 * that are in those bytes are skipped, and what `digest` made of them before is used again.
 */
export function createBodyParser<Digest>(key: string, digest: (item: Json) => Digest) {
  type Known = Places & { digests: Digest[] };
  const known = new LRUCache<Buffer, Known>({
    max: 32,
    maxSize: 8 * MEGABYTE,
    sizeCalculation: (_, { length }) => length,
  });

  function findEarlier(bytes: Buffer) {
    for (const [earlier, layout] of bytes.length < SMALLEST_REMEMBERED ? [] : known) {
      const isShared = (end: number) => end < bytes.length && bytes.compare(earlier, 0, end, 0, end) === 0;
      const end = layout.ends.slice(-RECENT_ITEMS).findLast(isShared);
      if (end !== undefined) return { ...layout, earlier, end, count: layout.ends.lastIndexOf(end) + 1 };
    }
    return undefined;
  }

  function parse(
    bytes: Buffer,
    skipped?: ReturnType<typeof findEarlier>,
  ): { head: JsonObject; digests: Digest[]; latest: Json[] } {
    const { start = 0, end = 0, count = 0, ends = [], digests: before = [] } = skipped ?? {};
    const rest = skipped ? Buffer.concat([bytes.subarray(0, start), STAND_IN, bytes.subarray(end)]) : bytes;
    const { [key]: history = [], ...head } = parseBody(rest);
    const items = Array.isArray(history) ? history : [history];
    const places = bytes.length < SMALLEST_REMEMBERED ? undefined : findList(rest, key);
    // A body that has the key twice is read as a whole.
    if (skipped && (places?.start !== start || items[0] !== 0)) return parse(bytes);

    const latest = items.slice(skipped ? 1 : 0);
    const digests = [...before.slice(0, count), ...latest.map(digest)];
    if (places?.ends.length === items.length) {
      const moved = places.ends.slice(skipped ? 1 : 0).map((at) => at + bytes.length - rest.length);
      if (skipped) known.delete(skipped.earlier);
      known.set(bytes, { start: places.start, ends: [...ends.slice(0, count), ...moved], digests });
    }
    return { head, digests, latest };
  }

  return (bytes: Buffer) => {
    const { head, digests, latest } = parse(bytes, findEarlier(bytes));
    const unparsed = digests.length - latest.length;
    const itemsFrom = (index: number) =>
      index < unparsed ? parse(bytes).latest.slice(index) : latest.slice(index - unparsed);
    return { head, digests, itemsFrom };
  };
}
