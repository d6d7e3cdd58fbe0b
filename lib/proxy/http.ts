import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import {
  createServer,
  request as httpRequest,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type RequestListener,
} from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { AddressInfo } from 'node:net';
import { errorMessage, InputError } from '../core/errors';
import { formatDuration } from '../core/format';
import { MEGABYTE, tooLarge } from '../core/limits';
import { createScrubber } from '../core/network/scrub';
import { sumOf } from '../core/sum';
import { Refusal } from './refusal';

export const MOST_REQUEST_BYTES = 32 * MEGABYTE;

const HOST = '127.0.0.1';
/** Those of one hop, those that describe a body that may change, and those that would let a web page read a reply. */
const NOT_RELAYED =
  /^(host|connection|keep-alive|te|trailer|upgrade|expect|transfer-encoding|content-length|accept-encoding|x-reins-run|proxy-.*|access-control-.*)$/;
/** A shorter key is a placeholder, such as "ollama", and may well be a word of the conversation. */
const SHORTEST_SECRET = 16;

export const newToken = () => randomBytes(16).toString('hex');

export function isToken(given: string, token: string): boolean {
  const [one, other] = [Buffer.from(given), Buffer.from(token)];
  return one.length === other.length && timingSafeEqual(one, other);
}

/** A page whose own name has been pointed at this machine still sends that name. */
export const isLocalHost = ({ headers, socket }: IncomingMessage) =>
  [HOST, 'localhost'].some((name) => headers.host === `${name}:${socket.localPort}`);

export async function listenOnLoopback(port: number, listener: RequestListener) {
  const server = createServer({ keepAliveTimeout: 120_000 }, listener);
  await once(server.listen(port, HOST), 'listening').catch(({ code, message }: NodeJS.ErrnoException) => {
    const cause = code === 'EADDRINUSE' ? 'another program is using it' : message;
    throw new InputError(`Port ${port} cannot be used: ${cause}. Choose another with --port.`);
  });
  return {
    origin: `http://${HOST}:${(server.address() as AddressInfo).port}`,
    close(): void {
      server.close();
      server.closeAllConnections();
    },
  };
}

export function readBody(message: IncomingMessage, mostBytes: number, what: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuse = () => reject(new Refusal(tooLarge(what, mostBytes).message, 413));
    if (Number(message.headers['content-length']) > mostBytes) refuse();
    // Past the limit the rest is read and dropped, since a client looks for its answer only once it has sent it all.
    message.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= mostBytes) chunks.push(chunk);
      else refuse();
    });
    message.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}

export const relayedHeaders = (headers: IncomingHttpHeaders) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !NOT_RELAYED.test(name)));

/** Keeps the keys of a request out of what is shown or saved. `hide` is quick, and `scrub` also finds parts of one. */
export function keyHiders({ headers }: IncomingMessage) {
  const given = [headers.authorization?.replace(/^\w+ /, ''), headers['x-api-key'], headers['api-key']];
  const keys = given.filter((key) => typeof key === 'string');
  const secrets = keys.filter((key) => key.length >= SHORTEST_SECRET);
  return {
    hide: (text: string) => secrets.reduce((clean, key) => clean.replaceAll(key, '[key]'), text),
    scrub: (text: string) => keys.reduce((clean, key) => createScrubber(key).text(clean), text),
  };
}

const NETWORK_FAULTS: Record<string, string> = {
  ECONNREFUSED: 'nothing is listening there',
  ECONNRESET: 'it hung up',
  ENOTFOUND: 'no host has that name',
};

/** What the client is told when the upstream fails. */
export function noWholeReply({ host }: URL, error: unknown): Refusal {
  const cause = NETWORK_FAULTS[Object(error).code] ?? errorMessage(error);
  const status = error instanceof Refusal && error.status === 504 ? 504 : 502;
  return new Refusal(`Reins got no whole reply from ${host}: ${cause}.`, status, 'upstream');
}

export interface Sending {
  /** The request has gone out, so it may be billed. */
  isSent: boolean;
  reply: Promise<IncomingMessage>;
}

/** Sends a client's request on, once. After `stallMs` of silence, or once a signal aborts, it fails. */
export function sendUpstream(
  from: IncomingMessage,
  url: URL,
  body: Buffer[],
  stallMs: number,
  signals: (AbortSignal | undefined)[],
) {
  const length = from.method === 'GET' ? {} : { 'content-length': sumOf(body, (piece) => piece.length) };
  const headers = { ...relayedHeaders(from.headers), ...length, 'accept-encoding': 'identity' };
  const isSecure = url.protocol === 'https:';
  const request = (isSecure ? httpsRequest : httpRequest)(url, { method: from.method, headers });
  let reply: IncomingMessage | undefined;
  const fail = (error: Error) => (reply ?? request).destroy(error);
  const hangUp = () => fail(new Error('the call was ended'));
  for (const signal of signals) signal?.addEventListener('abort', hangUp);
  request.on('close', () => {
    for (const signal of signals) signal?.removeEventListener('abort', hangUp);
  });
  request.setTimeout(stallMs, () => fail(new Refusal(`it sent nothing for ${formatDuration(stallMs)}`, 504)));
  const sending: Sending = {
    isSent: false,
    reply: new Promise((resolve, reject) => {
      request.on('error', reject).on('response', (message) => {
        reply = message;
        const status = message.statusCode ?? 0;
        // A client that followed it would take its key to another host, and past the guards.
        if (status < 300 || status >= 400) return resolve(message);
        sending.isSent = false;
        message.resume();
        reject(new Error(`it answered with a redirect (${status}), which Reins does not follow`));
      });
    }),
  };
  request.on('socket', (socket) => {
    sending.isSent = request.reusedSocket;
    if (!sending.isSent) socket.once(isSecure ? 'secureConnect' : 'connect', () => (sending.isSent = true));
  });
  for (const piece of body) request.write(piece);
  request.end();
  return sending;
}
