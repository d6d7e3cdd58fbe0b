import { unmarkText } from '../../../core/big-integers';
import { type JsonObject, stringifyJson } from '../../../core/json';
import type { RealModel } from '../../../core/model';
import type { Dialect, ReplyNotes, Send } from '../dialect';
import { brokenStream, classifyFailure, RequestError } from '../failures';
import { eventsOf, isError } from '../reply/events';
import type { Client } from './client';
import type { Watchdog } from './watchdog';

/** What stays the same from call to call. */
interface Connection {
  model: RealModel;
  dialect: Dialect;
  client: Client;
}

interface Exchange {
  send: Send;
  notes: ReplyNotes;
  sent: boolean;
  /** The body came to its end. */
  ended: boolean;
}

/** One request and its reply. The dialect gets only sound events, and a clean end whatever happens. */
export function startExchange({ model, dialect, client }: Connection, watchdog: Watchdog): Exchange {
  const exchange: Exchange = { send, notes: {}, sent: false, ended: false };
  const read = dialect.reader(exchange.notes);

  async function* readSoundEvents(response: Response): AsyncGenerator<JsonObject[]> {
    const sound: JsonObject[] = [];
    try {
      for await (const batch of eventsOf(response, dialect)) {
        for (const event of batch) {
          if (event.type !== 'ping') watchdog.heard();
          read(event);
          if (isError(event))
            throw new RequestError(classifyFailure({ body: stringifyJson(event) }, model, client.scrub), true);
          sound.push(event);
        }
        if (sound.length > 0) yield sound.splice(0);
      }
      exchange.ended = true;
    } catch (error) {
      watchdog.fail(
        error instanceof RequestError ? error : brokenStream('The connection broke in the middle of the reply.'),
      );
      if (sound.length > 0) yield sound;
    }
  }

  async function send(url: string, body: string): ReturnType<Send> {
    watchdog.signal.throwIfAborted();
    if (exchange.sent) throw new Error('A second request would be outside the budget.');
    exchange.sent = true;
    try {
      return readSoundEvents(await client.send(url, watchdog.signal, unmarkText(body)));
    } catch (error) {
      if (error instanceof RequestError) watchdog.fail(error);
      throw error;
    }
  }

  return exchange;
}
