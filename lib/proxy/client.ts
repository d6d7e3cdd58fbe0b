import type { IncomingMessage, ServerResponse } from 'node:http';
import { stringifyJson } from '../core/json';
import type { WireApi } from './apis/api';
import { relayedHeaders } from './http';
import type { Refusal } from './refusal';

const KEEP_ALIVE_MS = 1000;

export type Client = ReturnType<typeof openClient>;

/** The answer to one request of the agent. */
export function openClient(api: WireApi, incoming: IncomingMessage, response: ServerResponse) {
  /** The start of a stream, kept back while it has no text in it, so that a stop can still be a 400. */
  let opening: { upstream: IncomingMessage; events: string } | undefined;

  function start(upstream = opening?.upstream): void {
    if (!upstream || response.headersSent) return;
    response.writeHead(upstream.statusCode ?? 200, relayedHeaders(upstream.headers));
    if (opening) response.write(opening.events);
    opening = undefined;
  }

  return {
    incoming,

    /** Passes on whole events of a stream. */
    pass(upstream: IncomingMessage, events: string, hasText: boolean): void {
      if (response.headersSent) response.write(events);
      else opening = { upstream, events: (opening?.events ?? '') + events };
      if (hasText) start();
    },

    end(upstream: IncomingMessage, rest: string): void {
      start(upstream);
      response.end(rest);
    },

    /** Calls back if the client goes before its answer is whole. */
    onHangUp(listener: () => void): void {
      if (response.destroyed) listener();
      else response.on('close', () => response.writableEnded || listener());
    },

    /** Keeps the client from timing out while its reply is held. Gives the function that ends this. */
    keepAlive(isHolding: () => boolean): () => void {
      // Before a JSON body only an interim status leaves room for a 400. Not every client takes one, but the makers' do.
      const takesInterim = /^(python|js)$/.test(String(incoming.headers['x-stainless-lang']));
      const timer = setInterval(() => {
        start();
        if (!isHolding()) return;
        if (response.headersSent) response.write(api.keepAlive);
        else if (takesInterim) response.writeProcessing();
      }, KEEP_ALIVE_MS);
      return () => clearInterval(timer);
    },

    refuse(refusal: Refusal): void {
      const body = api.errorBody(refusal);
      if (response.headersSent) {
        // A Responses stream has the fields at the top, and OpenAI's clients raise on `error`.
        const event = api.name === 'openai-responses' ? { ...Object(body.error), ...body, type: 'error' } : body;
        response.end(`${api.errorEvent}data: ${stringifyJson(event)}\n\n`);
        return;
      }
      const retry = refusal.status < 500 && { 'x-should-retry': 'false' };
      response.writeHead(refusal.status, { 'content-type': 'application/json', ...retry }).end(stringifyJson(body));
    },
  };
}
