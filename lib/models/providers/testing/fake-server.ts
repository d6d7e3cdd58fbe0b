import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseJson } from '../../../core/json';

export interface ChatBody {
  messages: { role: string; content: string | null }[];
  tools?: { function: { name: string; description?: string } }[];
  max_tokens?: number;
  max_completion_tokens?: number;
}

export interface FakeRequest {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  /** Whatever JSON was sent, of which these are the parts that scripts read. */
  body: ChatBody;
  /** The client hung up before the reply ended. */
  aborted: boolean;
}

export interface FakeReply {
  /** A string is streamed word by word, a list piece by piece. */
  text?: string | string[];
  reasoning?: string | string[];
  /** `arguments` as a string is sent as it is, broken or not. */
  calls?: { name: string; arguments?: object | string; id?: string }[];
  /** Left out: a token for every four characters. False: none is sent. */
  usage?: { input: number; output: number; cached?: number; reasoning?: number; cost?: number } | false;
  /** The `finish_reason`. Left out: `tool_calls` or `stop`. */
  finish?: string;
  /** In place of a finish: hang, drop the connection, send what is not JSON, or close cleanly. */
  ending?: 'stall' | 'break' | 'garbage' | 'unfinished';
  /** The wait before each piece. */
  delayMs?: number;
  status?: number;
  headers?: Record<string, string>;
  /** The message of an error body. Goes with `status`. */
  error?: string;
  /** The whole body, in place of a chat stream: an object as JSON, a string as it is, or pieces one by one. */
  body?: string | Iterable<string> | object;
}

export interface FakeOptions {
  /** Whether pages may read the replies. True unless told. */
  cors?: boolean;
  /** What `GET …/models` lists. */
  models?: string[];
  /** When set, a request without this bearer key gets a 401. */
  key?: string;
  /** Answers GET requests in place of the model list. */
  onGet?: (request: FakeRequest) => FakeReply;
}

export interface FakeServer {
  /** The `baseUrl`, which ends in /v1. */
  url: string;
  origin: string;
  /** The POST requests, which are the model calls. */
  requests: FakeRequest[];
  /** The rest: model lists, preflights and probes. */
  otherRequests: FakeRequest[];
  /** Sends a request for any host to this server instead. */
  fetch: typeof fetch;
  close(): Promise<void>;
}

export type FakeScript = (request: FakeRequest, index: number) => FakeReply | Promise<FakeReply>;

/** Server-sent events, one for each value. */
export const sse = (...events: object[]): string =>
  events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

export const chatChunk = (delta: object, finish: string | null = null) => ({
  object: 'chat.completion.chunk',
  choices: [{ index: 0, delta, finish_reason: finish }],
});

const readChunks = (text: string | string[] = []) => (typeof text === 'string' ? text.split(/(?<= )/) : text);
const tokensIn = (value: unknown) => Math.ceil(JSON.stringify(value).length / 4);

function usageOf({ usage, text = '', reasoning = '', calls = [] }: FakeReply, { body }: FakeRequest) {
  if (usage === false) return undefined;
  const cap = body?.max_tokens ?? body?.max_completion_tokens ?? Number.POSITIVE_INFINITY;
  const counts = usage ?? { input: tokensIn(body), output: Math.min(cap, tokensIn([text, reasoning, calls])) };
  return {
    prompt_tokens: counts.input,
    completion_tokens: counts.output,
    total_tokens: counts.input + counts.output,
    prompt_tokens_details: { cached_tokens: counts.cached },
    completion_tokens_details: { reasoning_tokens: counts.reasoning },
    cost: counts.cost,
  };
}

function* chatStream(reply: FakeReply, request: FakeRequest, turn: number): Generator<string> {
  yield sse(chatChunk({ role: 'assistant' }));
  for (const piece of readChunks(reply.reasoning)) yield sse(chatChunk({ reasoning_content: piece }));
  for (const piece of readChunks(reply.text)) yield sse(chatChunk({ content: piece }));
  for (const [index, call] of (reply.calls ?? []).entries()) {
    const { name, id = `call_${turn}_${index}`, arguments: input = {} } = call;
    const text = typeof input === 'string' ? input : JSON.stringify(input);
    const half = text.length >> 1;
    yield sse(
      chatChunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: text.slice(0, half) } }] }),
    );
    yield sse(chatChunk({ tool_calls: [{ index, function: { arguments: text.slice(half) } }] }));
  }
  if (reply.ending) return;
  yield sse(chatChunk({}, reply.finish ?? (reply.calls?.length ? 'tool_calls' : 'stop')));
  const usage = usageOf(reply, request);
  if (usage) yield sse({ choices: [], usage });
  yield 'data: [DONE]\n\n';
}

function contentOf(reply: FakeReply, request: FakeRequest, turn: number): [type: string, pieces: Iterable<string>] {
  const body = reply.error === undefined ? reply.body : { error: { message: reply.error } };
  if (body === undefined) return ['text/event-stream', chatStream(reply, request, turn)];
  if (typeof body === 'string') return ['text/event-stream', [body]];
  if (Symbol.iterator in body) return ['text/event-stream', body as Iterable<string>];
  return ['application/json', [JSON.stringify(body)]];
}

async function send(reply: FakeReply, request: FakeRequest, turn: number, response: ServerResponse) {
  let dropped = false;
  response.on('close', () => {
    request.aborted = !response.writableEnded && !dropped;
  });
  if (response.destroyed) request.aborted = true;
  const [type, pieces] = contentOf(reply, request, turn);
  response.writeHead(reply.status ?? 200, { 'content-type': type, ...reply.headers });
  for (const piece of pieces) {
    if (reply.delayMs) await sleep(reply.delayMs);
    if (response.destroyed) return;
    await new Promise((resolve) => response.write(piece, resolve));
  }
  if (reply.ending === 'stall') return;
  if (reply.ending === 'break') {
    // A client throws away what it has not read when the connection drops.
    await sleep(50);
    dropped = true;
    response.destroy();
  } else response.end(reply.ending === 'garbage' ? 'data: {"choices":[{<<garbage\n\n' : undefined);
}

/** A real OpenAI-compatible server on a free loopback port. `script` is asked for the reply to each model call. */
export async function startFakeServer(script: FakeScript, options: FakeOptions = {}): Promise<FakeServer> {
  const { cors = true, models = ['fake-model'], key, onGet } = options;
  const requests: FakeRequest[] = [];
  const otherRequests: FakeRequest[] = [];

  function replyTo(request: FakeRequest, turn: number): FakeReply | Promise<FakeReply> {
    if (request.method === 'OPTIONS') return { status: 204, body: [] };
    if (key && request.headers.authorization !== `Bearer ${key}`) return { status: 401, error: 'Invalid API key.' };
    if (request.method === 'POST') return script(request, turn);
    if (onGet) return onGet(request);
    if (!request.path.includes('/models')) return { status: 404, error: 'Not found.' };
    return { body: { object: 'list', data: models.map((id) => ({ id, object: 'model' })) } };
  }

  const server = createServer(async (incoming, response) => {
    const { method = 'GET', url: path = '/', headers } = incoming;
    const body = parseJson(await readText(incoming).catch(() => '')) as unknown as ChatBody;
    const request = { method, path, headers, body, aborted: false };
    const turn = (method === 'POST' ? requests : otherRequests).push(request) - 1;
    if (cors) {
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader('access-control-allow-headers', headers['access-control-request-headers'] ?? '');
      response.setHeader('access-control-expose-headers', '*');
    }
    await send(await replyTo(request, turn), request, turn, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url: `${origin}/v1`,
    origin,
    requests,
    otherRequests,
    fetch(input, init) {
      const { pathname, search } = new URL(String(input));
      return fetch(origin + pathname + search, init);
    },
    async close() {
      if (!server.listening) return;
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
