import type { IncomingHttpHeaders } from 'node:http';
import { type Json, type JsonObject, stringifyJson } from '../core/json';
import { LIMITS, tooDeep } from '../core/limits';
import type { Terms, WireApi } from './apis/api';
import { createBodyParser, parseBody } from './body';
import { Refusal } from './refusal';

/** A request for a model's reply, read only as far as is needed to find its run. */
export interface ModelRequest extends Terms {
  api: WireApi;
  bytes: Buffer;
  /** The body without its history. */
  head: JsonObject;
  model: string;
  /** The history from an item on, as the API writes it. */
  itemsFrom(index: number): Json[];
  /** A fingerprint of each item, and one of everything else. */
  prints: number[];
  headPrint: number;
  /** The latest call that the history answers. */
  answeredId?: string;
  /** What the client calls this conversation, if it says. */
  session: string;
}

const SESSION_HEADERS = [
  'x-claude-code-session-id',
  'x-claude-code-agent-id',
  'session-id',
  'thread-id',
  'x-reins-run',
];
const SAMPLED_CHARACTERS = 32;
const LONGEST_MODEL = 256;

/**
 * Tells whether a part of a request has changed, without reading it all: of a long text it takes the length and a
 * sample. Cache marks are left out, since clients move them at every turn.
 */
function fingerprint(value: Json | undefined, depth = 0): number {
  if (depth > LIMITS.depth) throw tooDeep('The request');
  if (typeof value !== 'object' || value === null) {
    const text = String(value);
    const stride = Math.ceil(text.length / SAMPLED_CHARACTERS);
    let print = text.length;
    for (let at = text.length - 1; at >= 0; at -= stride) print = (Math.imul(print, 31) + text.charCodeAt(at)) | 0;
    return print;
  }
  let print = 1;
  for (const key in value) {
    if (key !== 'cache_control') print = (Math.imul(print, 8191) + fingerprint(Reflect.get(value, key), depth + 1)) | 0;
  }
  return print;
}

export function createRequestReader(api: WireApi) {
  const parse = createBodyParser(api.historyKey, (item) => ({
    print: fingerprint(item),
    answers: api.answeredId(item),
  }));
  return (bytes: Buffer, headers: IncomingHttpHeaders): ModelRequest => {
    const { head, digests, itemsFrom } = parse(bytes);
    const { model, previous_response_id: _changesEachTurn, ...steady } = head;
    if (typeof model !== 'string' || !model || model.length > LONGEST_MODEL) {
      throw new Refusal('The request names no model, so Reins cannot price it.');
    }
    return {
      ...api.terms(head),
      api,
      bytes,
      head,
      model,
      itemsFrom,
      prints: digests.map(({ print }) => print),
      headPrint: fingerprint(steady),
      answeredId: digests.findLast(({ answers }) => answers)?.answers,
      session: SESSION_HEADERS.map((name) => headers[name]).join(),
    };
  };
}

/** How many items two histories share from their start. */
export function sharedLength(prints: readonly number[], others: readonly number[]): number {
  const differs = prints.findIndex((print, index) => print !== others[index]);
  return differs === -1 ? prints.length : differs;
}

/** The body with these fields set, in pieces. New fields are added at its end, so the client's own bytes stay. */
export function withFields({ bytes, head }: ModelRequest, fields: JsonObject): Buffer[] {
  const keys = Object.keys(fields);
  if (keys.length === 0) return [bytes];
  if (keys.some((key) => key in head)) return [Buffer.from(stringifyJson({ ...parseBody(bytes), ...fields }))];
  return [bytes.subarray(0, bytes.lastIndexOf('}')), Buffer.from(`,${stringifyJson(fields).slice(1)}`)];
}
