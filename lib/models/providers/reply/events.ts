import { createParser } from 'eventsource-parser';
import { isJsonObject, type JsonObject, parseJson } from '../../../core/json';
import { MEGABYTE } from '../../../core/limits';
import type { Dialect } from '../dialect';
import { ADDRESS_ADVICE, brokenStream, notRetryable, RequestError } from '../failures';
import { readChunks } from '../http/client';

/** The longest real replies, at a few hundred bytes of framing for each token, take half of this. */
export const MOST_REPLY_BYTES = 100 * MEGABYTE;

export const garbled = (): RequestError => brokenStream('The reply turned into data that could not be read.');

export function isError(event: JsonObject): boolean {
  return Boolean(event.error) || event.type === 'error' || event.type === 'response.failed' || event.object === 'error';
}

function notAReply(what: string): RequestError {
  return new RequestError(
    notRetryable('bad-request', `The server sent ${what}, not a model's reply. ${ADDRESS_ADVICE}`),
    true,
  );
}

function eventsOfWhole(text: string, dialect: Dialect): JsonObject[] {
  const body = parseJson(text);
  if (body === undefined) throw garbled();
  const events = isJsonObject(body) && (isError(body) ? [body] : dialect.asEvents?.(body));
  if (!events) throw notAReply('JSON of another kind');
  return events;
}

/**
 * A reply's events, in the batches that arrive together. Content types are often wrong, so its first character says
 * whether it is a stream.
 */
export async function* eventsOf(response: Response, dialect: Dialect): AsyncGenerator<Iterable<JsonObject>> {
  const waiting: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => waiting.push(data) });
  let first: string | undefined;
  let whole = '';
  let done = false;

  function* feed(piece: string): Generator<JsonObject> {
    parser.feed(piece);
    for (const data of waiting.splice(0)) {
      done ||= data === '[DONE]';
      if (done || data === '') continue;
      const event = parseJson(data);
      if (!isJsonObject(event)) throw garbled();
      yield event;
    }
  }

  for await (const piece of readChunks(response, MOST_REPLY_BYTES)) {
    first ??= piece.trimStart()[0];
    if (first === '<') throw notAReply('a web page');
    if (first === '{' || first === '[') whole += piece;
    else yield feed(piece);
    if (done) return;
  }
  // Some servers leave the blank line off their last event.
  yield whole ? eventsOfWhole(whole, dialect) : feed('\n\n');
}
