import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import * as z from 'zod';
import { parseJson, stringifyJson } from '../core/json';
import { waitKey } from '../engine/wait-key';
import { fullText } from '../run/timeline';
import { isLocalHost, isToken, listenOnLoopback, MOST_REQUEST_BYTES, newToken, readBody } from './http';
import { createLiveFeed, type LiveSource } from './live-view';

const UPDATE_EVERY_MS = 200;
/** No other page may frame this one, or learn its address from a link. */
const PRIVATE = new Map([
  ['x-frame-options', 'DENY'],
  ['referrer-policy', 'no-referrer'],
]);

/** `wait` is the `waitKey` of what was shown, so a yes covers that call with those arguments, once. */
const answerSchema = z.object({ wait: z.string(), approved: z.boolean(), reason: z.string().max(2000).optional() });
export type LiveAnswer = z.output<typeof answerSchema>;

/** Serves the page, on a port and with a token that the agent is not given. `files` answers for the built page. */
export async function startLiveServer(source: LiveSource, files: RequestListener) {
  const token = newToken();
  const watchers = new Set<() => void>();

  function sendUpdates(response: ServerResponse, chosen: number): void {
    const next = createLiveFeed(source, chosen);
    let last = '';
    function update(): void {
      const text = stringifyJson(next());
      if (text !== last) response.write(`data: ${text}\n\n`);
      last = text;
    }
    const timer = setInterval(() => response.writableNeedDrain || update(), UPDATE_EVERY_MS);
    watchers.add(update);
    response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' }).on('close', () => {
      clearInterval(timer);
      watchers.delete(update);
    });
    update();
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { method, headers } = request;
    const { pathname, searchParams: query, origin } = new URL(request.url ?? '', `http://${headers.host}`);
    const end = (status: number, text = '') => response.writeHead(status, { 'content-type': 'text/plain' }).end(text);
    if (!isLocalHost(request) || (headers.origin ?? origin) !== origin) return end(403);
    response.setHeaders(PRIVATE);
    if (!pathname.startsWith('/live/')) return files(request, response);
    if (!isToken(query.get('token') ?? '', token)) return end(403, 'Open the whole address that reins proxy printed.');

    const number = Number(query.get('run'));
    const route = `${method} ${pathname}`;
    if (route === 'GET /live/updates') return sendUpdates(response, number);
    const run = source.runs().find((each) => each.number === number);
    if (!run) return end(404, 'The proxy no longer has that run.');
    if (route === 'GET /live/text') return end(200, fullText(run.engine.log[Number(query.get('event'))]));
    if (route === 'POST /live/stop') run.interrupt('The run was stopped by hand.');
    else if (route === 'POST /live/answer') {
      const given = answerSchema.parse(parseJson(String(await readBody(request, MOST_REQUEST_BYTES, 'The answer'))));
      const wait = run.waits.find((each) => waitKey(each) === given.wait);
      if (!wait) return end(409, 'The run is no longer waiting for that answer.');
      run.answer(wait, given.approved, given.reason);
    } else return end(404);
    return end(204);
  }

  const server = await listenOnLoopback(0, (request, response) => {
    serve(request, response).catch(() => (response.headersSent ? response.end() : response.writeHead(400).end()));
  });
  return {
    address: `${server.origin}/?screen=live&token=${token}`,
    /** An open page gets the last word on every run first. */
    async close(): Promise<void> {
      for (const update of watchers) update();
      await new Promise(setImmediate);
      server.close();
    },
  };
}
