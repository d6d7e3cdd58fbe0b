import type { IncomingMessage, ServerResponse } from 'node:http';
import { LRUCache } from 'lru-cache';
import { errorMessage, InputError } from '../core/errors';
import type { Rates } from '../core/money';
import { findPrice } from '../cost/prices';
import { bundledCounter } from '../library/ports';
import { loadReplyLimits } from '../library/reply-limit';
import { MOST_REPLY_BYTES } from '../models/providers/reply/events';
import { AgentRun, type RunRules, type Turn } from './agent-run';
import type { WireApi } from './apis/api';
import { chat } from './apis/chat';
import { messages } from './apis/messages';
import { responses } from './apis/responses';
import { type Client, openClient } from './client';
import { HUNG_UP, relayCall, stopRefusal } from './exchange';
import { createClientHistory } from './history';
import {
  isLocalHost,
  isToken,
  keyHiders,
  listenOnLoopback,
  MOST_REQUEST_BYTES,
  newToken,
  noWholeReply,
  readBody,
  sendUpstream,
} from './http';
import { Refusal } from './refusal';
import { newReply } from './reply';
import { createRequestReader, type ModelRequest } from './request';
import { createRuns } from './runs';
import type { Spending } from './spending';
import type { Maker, Upstreams } from './upstreams';

/** The token, the maker, the route and the query. */
const PATH = /^\/([^/]*)\/(openai|anthropic)(?:\/v1)?(\/[^?]*)(\?.*)?$/;
const GUARDED: Record<string, WireApi> = {
  'POST openai/chat/completions': chat,
  'POST openai/responses': responses,
  'POST anthropic/messages': messages,
};
const FREE =
  /^(GET \w+\/models(\/\w[\w.:@-]*)*|POST anthropic\/messages\/count_tokens|POST openai\/responses\/input_tokens)$/;

export interface GatewayOptions extends RunRules {
  port: number;
  upstreams: Upstreams;
  spending: Spending;
  /** The user's price for a model, which outranks the table. */
  prices: ReadonlyMap<string, Rates>;
  stallMs: number;
}

/** Serves the model APIs on loopback, at addresses that hold a token. */
export async function startGateway(options: GatewayOptions) {
  const { upstreams, spending, prices, stallMs } = options;
  const token = newToken();
  const runs = createRuns();
  const underWay = new Set<Promise<void>>();
  const readers = new Map(Object.values(GUARDED).map((api) => [api, createRequestReader(api)]));
  let started = 0;

  const models = new LRUCache({
    max: 100,
    async fetchMethod(key: string) {
      const [maker, id] = key.split(/ (.*)/s) as [Maker, string];
      const price = prices.get(id) ?? (await findPrice({ id, baseUrl: upstreams[maker] }));
      return { price, limitFor: await loadReplyLimits(id), countTokens: await bundledCounter(id) };
    },
  });

  function storedTokens({ previousId }: ModelRequest): number {
    const tokens = previousId ? runs.storedTokens(previousId) : 0;
    if (tokens !== undefined) return tokens;
    throw new Refusal('previous_response_id names a reply that Reins has not seen, so it cannot count that history.');
  }

  async function guard(request: ModelRequest, maker: Maker, client: Client, url: URL): Promise<void> {
    const { model, cap, copies = 1 } = request;
    const { price, limitFor, countTokens } = await models.forceFetch(`${maker} ${model}`);
    if (!price) {
      throw new Refusal(
        `Reins knows no price for "${model}", so it cannot keep the budget. Start the proxy with ` +
          `--price ${model}=INPUT,OUTPUT, in dollars per million tokens. For a free model that is 0,0.`,
      );
    }
    const stored = storedTokens(request);
    const found = runs.find(request);
    if (found?.run.isStopped && found.isRetry) throw stopRefusal(found.run);
    const history = found?.run.history ?? createClientHistory(url.hostname);
    const { hide } = keyHiders(client.incoming);
    const turn: Turn = { ...history.read(request, countTokens, stored), model, price, countTokens, hide };
    // Only a new message from the user clears a stop. Text that comes with results is the agent's own.
    if (found?.run.isStopped && (found.hasResults || turn.messages.at(-1)?.role !== 'user')) {
      runs.noteRequest(found.run, request);
      throw stopRefusal(found.run);
    }

    const controller = new AbortController();
    const reply = newReply();
    let run = found?.run;
    const stopKeepingAlive = client.keepAlive(() => reply.isHeld || run?.engine.state.phase.is !== 'calling');
    client.onHangUp(() => controller.abort(HUNG_UP));
    try {
      if (run) run.underWay = controller;
      if (!run || !(await run.goOn(found?.isRetry ? { ...turn, added: [] } : turn))) {
        if (run) runs.retire(run);
        run = new AgentRun(++started, history, options, turn);
        run.underWay = controller;
      }
      runs.noteRequest(run, request);
      const each = limitFor(cap ?? Infinity);
      const limit = { ...each, wanted: each.wanted * copies, most: each.most * copies };
      const { signal } = controller;
      await relayCall({ request, client, url, run, turn, limit, signal, spending, runs, stallMs }, reply);
    } finally {
      stopKeepingAlive();
      for (const each of [found?.run, run]) if (each) each.underWay = undefined;
    }
  }

  async function relayFree(client: Client, url: URL, body: Buffer): Promise<void> {
    const controller = new AbortController();
    client.onHangUp(() => controller.abort(HUNG_UP));
    try {
      const upstream = await sendUpstream(client.incoming, url, [body], stallMs, [controller.signal]).reply;
      const text = (await readBody(upstream, MOST_REPLY_BYTES, 'its reply')).toString();
      client.end(upstream, upstream.statusCode === 200 ? text : keyHiders(client.incoming).scrub(text));
    } catch (error) {
      throw noWholeReply(url, error);
    }
  }

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, headers } = incoming;
    const [, given = '', name, route = '', query = ''] = PATH.exec(incoming.url ?? '') ?? [];
    const maker = name === 'anthropic' ? name : 'openai';
    const wanted = `${method} ${maker}${route}`;
    const api = GUARDED[wanted];
    const client = openClient(api ?? (maker === 'anthropic' ? messages : chat), incoming, response);
    try {
      if (!isLocalHost(incoming) || headers.origin !== undefined) {
        throw new Refusal('Reins takes calls from programs on this machine, and from no web page.', 403);
      }
      if (!isToken(given, token)) throw new Refusal('Use the whole address that reins proxy printed.', 403);
      if (headers.upgrade?.toLowerCase() === 'websocket')
        throw new Refusal('Reins does not relay WebSockets. Use HTTP.');
      if (!api && !FREE.test(wanted))
        throw new Refusal(`Reins cannot guard ${method} ${route}, so it is not relayed.`, 404);
      if ((headers['content-encoding'] ?? 'identity') !== 'identity') {
        throw new Refusal('Reins cannot read a compressed request. Send it as plain JSON.', 415);
      }
      const body = await readBody(incoming, MOST_REQUEST_BYTES, 'The request');
      const url = new URL(upstreams[maker] + route + query);
      const request = api && readers.get(api)?.(body, headers);
      await (request ? guard(request, maker, client, url) : relayFree(client, url, body));
    } catch (error) {
      const message = keyHiders(incoming).hide(errorMessage(error));
      const unexpected =
        error instanceof InputError ? `Reins cannot read this request. ${message}` : `Reins failed: ${message}`;
      const refusal = error instanceof Refusal ? error : new Refusal(unexpected);
      if (refusal.code === 'refused' && !refusal.details && !response.destroyed) options.onWarning(refusal.message);
      client.refuse(refusal);
    }
  }

  const server = await listenOnLoopback(options.port, (incoming, response) => {
    const answering = answer(incoming, response).finally(() => underWay.delete(answering));
    underWay.add(answering);
  });
  const base = `${server.origin}/${token}`;

  return {
    addresses: { openai: `${base}/openai/v1`, anthropic: `${base}/anthropic` } satisfies Upstreams,
    runs: runs.all,
    /** Ends the calls that are under way, and waits until their money is accounted for. */
    async close(): Promise<void> {
      for (const run of runs.all()) run.underWay?.abort('The proxy was closed.');
      server.close();
      await Promise.all(underWay);
    },
  };
}
