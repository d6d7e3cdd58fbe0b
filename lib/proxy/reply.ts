import type { IncomingMessage } from 'node:http';
import { StringDecoder } from 'node:string_decoder';
import { createParser } from 'eventsource-parser';
import { isJsonObject, type JsonObject, parseJson } from '../core/json';
import { tooLarge } from '../core/limits';
import { objectsAt } from '../models/providers/json-path';
import { isError, MOST_REPLY_BYTES } from '../models/providers/reply/events';
import type { Reply, WireApi } from './apis/api';

/** Splits after each blank line, so that every piece but the last is a whole event as it was written. */
const EVENT_END = /(?<=\n\r?\n)/;

/** A reply on its way to the client. */
export interface Relayed extends Reply {
  /** What the client has yet to get. */
  rest: string;
  /** The upstream's own error: the event as it came, and its JSON. */
  error?: { sent: string; body: string };
}

export const newReply = (): Relayed => ({
  text: '',
  reasoning: '',
  calls: new Map(),
  isHeld: false,
  isFinished: false,
  cutOff: false,
  rest: '',
});

interface RelayOptions {
  api: WireApi;
  /** Takes the events of a stream that come before its first tool call and its end. */
  pass(events: string): void;
  /** The proxy asked for usage and the client did not, so it may not expect an event with no choices. */
  hidesUsage: boolean;
}

/** Reads a reply into `reply`. Content types are often wrong, so its first character says whether it is a stream. */
export async function relayReply(upstream: IncomingMessage, reply: Relayed, { api, pass, hidesUsage }: RelayOptions) {
  const note = api.reader(reply);
  const decoder = new StringDecoder();
  let data: string | undefined;
  const parser = createParser({ onEvent: (event) => (data = event.data) });
  let isStream = (upstream.statusCode ?? 0) >= 400 ? false : undefined;
  let unread = '';
  let size = 0;

  function read(json: string, sent: string): JsonObject {
    const event = parseJson(json);
    if (!isJsonObject(event)) throw new Error('it sent something that is not a reply of this API');
    note(event);
    if (isError(event)) reply.error ??= { sent, body: json };
    return event;
  }

  /** Gives the event back, if the client may have it now. */
  function take(sent: string): string {
    data = undefined;
    parser.feed(sent);
    if (data === '[DONE]') Object.assign(reply, { isFinished: true, isHeld: true });
    const event = data && data !== '[DONE]' ? read(data, sent) : undefined;
    if (hidesUsage && event?.usage && !event.error && objectsAt(event, 'choices').length === 0) return '';
    if (!reply.isHeld && !reply.error) return sent;
    reply.rest += sent;
    return '';
  }

  for await (const chunk of upstream) {
    size += chunk.length;
    if (size > MOST_REPLY_BYTES) throw tooLarge('its reply', MOST_REPLY_BYTES);
    const piece = decoder.write(chunk);
    unread += piece;
    isStream ??= piece.trim() ? !/^\s*[{[<]/.test(piece) : undefined;
    if (!isStream) continue;
    const events = piece.includes('\n') ? unread.split(EVENT_END) : [unread];
    unread = /\n\r?\n$/.test(events.at(-1)?.slice(-3) ?? '') ? '' : (events.pop() ?? '');
    pass(events.map(take).join(''));
  }

  if ((upstream.statusCode ?? 0) >= 400) reply.error = { sent: unread, body: unread };
  else if (!isStream) read(unread, unread);
  // Some servers leave the blank line off their last event.
  if (isStream && unread.trim()) pass(take(`${unread}\n\n`));
  else reply.rest += unread;
  if (!reply.isFinished && !reply.error) throw new Error('its reply ended before it was whole');
}
