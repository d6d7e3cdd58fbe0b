import type { LanguageModelV3FunctionTool } from '@ai-sdk/provider';
import { unmarkText } from '../../../core/big-integers';
import { type JsonObject, readJson, stringifyJson } from '../../../core/json';
import type { RealModel } from '../../../core/model';
import type { Dialect, ReplyNotes } from '../dialect';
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

export interface Exchange {
  /** The `fetch` that the SDK is given. */
  fetch: typeof fetch;
  notes: ReplyNotes;
  sent: boolean;
  /** The body came to its end. */
  ended: boolean;
}

/** One request and its reply. The SDK gets only sound events, and a clean end whatever happens. */
export function startExchange(
  connection: Connection,
  tools: LanguageModelV3FunctionTool[],
  watchdog: Watchdog,
): Exchange {
  const { model, dialect, client } = connection;
  const exchange: Exchange = { fetch: sendOnce, notes: {}, sent: false, ended: false };
  const read = dialect.reader(exchange.notes);

  function relay(events: AsyncGenerator<JsonObject>): ReadableStream<Uint8Array> {
    const encoder = new TextEncoder();
    return new ReadableStream({
      async pull(controller) {
        try {
          const { value: event, done } = await events.next();
          exchange.ended = Boolean(done);
          if (done) return controller.close();
          if (event.type !== 'ping') watchdog.heard();
          read(event);
          if (isError(event))
            throw new RequestError(classifyFailure({ body: stringifyJson(event) }, model, client.scrub), true);
          controller.enqueue(encoder.encode(`data: ${stringifyJson(event)}\n\n`));
        } catch (error) {
          watchdog.fail(
            error instanceof RequestError ? error : brokenStream('The connection broke in the middle of the reply.'),
          );
          // An error here would throw away the events that the SDK has not read yet.
          controller.close();
        }
      },
    });
  }

  function mend(text: string): string {
    if (!dialect.body) return text;
    const body: JsonObject = readJson(text);
    dialect.body(body, tools);
    return stringifyJson(body);
  }

  async function sendOnce(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
    watchdog.signal.throwIfAborted();
    if (exchange.sent) throw new Error('A second request would be outside the budget.');
    const body = unmarkText(mend(String(init?.body)));
    exchange.sent = true;
    try {
      return new Response(relay(eventsOf(await client.send(String(url), watchdog.signal, body), dialect)));
    } catch (error) {
      if (error instanceof RequestError) watchdog.fail(error);
      throw error;
    }
  }

  return exchange;
}
