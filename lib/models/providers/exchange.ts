import type { LanguageModelV3FunctionTool } from '@ai-sdk/provider';
import type { JsonObject } from '../../core/json';
import type { RealModel } from '../../core/model';
import type { Dialect, Notes } from './dialects/dialect';
import { eventsOf, isError } from './events';
import { brokenStream, Failed, failureOf } from './failures';
import type { Client } from './http';
import type { Watch } from './watch';

/** What stays the same from call to call. */
interface Line {
  model: RealModel;
  dialect: Dialect;
  client: Client;
}

export interface Exchange {
  /** Stands between the SDK and the network. */
  fetch: typeof fetch;
  notes: Notes;
  sent: boolean;
  /** The body came to its end. */
  ended: boolean;
}

/** One request and its reply. The SDK gets only sound events, and a clean end whatever happens. */
export function startExchange(line: Line, tools: LanguageModelV3FunctionTool[], watch: Watch): Exchange {
  const { model, dialect, client } = line;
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
          if (event.type !== 'ping') watch.heard();
          read(event);
          if (isError(event)) throw new Failed(failureOf({ body: JSON.stringify(event) }, model, client.scrub), true);
          controller.enqueue(encoder.encode(`data: ${JSON.stringify(event)}\n\n`));
        } catch (error) {
          watch.fail(
            error instanceof Failed ? error : brokenStream('The connection broke in the middle of the reply.'),
          );
          // An error here would throw away the events that the SDK has not read yet.
          controller.close();
        }
      },
    });
  }

  function mend(text: string): string {
    if (!dialect.body) return text;
    const body: JsonObject = JSON.parse(text);
    dialect.body(body, tools);
    return JSON.stringify(body);
  }

  async function sendOnce(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
    watch.signal.throwIfAborted();
    if (exchange.sent) throw new Error('A second request would be outside the budget.');
    const body = mend(String(init?.body));
    exchange.sent = true;
    try {
      return new Response(relay(eventsOf(await client.send(String(url), watch.signal, body), dialect)));
    } catch (error) {
      if (error instanceof Failed) watch.fail(error);
      throw error;
    }
  }

  return exchange;
}
