import {
  Client,
  isJSONRPCRequest,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type VersionNegotiationMode,
} from '@modelcontextprotocol/client';
import { version } from '../../../package.json';
import { unmarkText } from '../../core/big-integers';
import { byteMeter } from '../../core/bytes';
import { InputError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { type Access, mistypedKey } from '../../core/network/access';
import { withMarkedNumbers } from './big-integers';

/** A result may come twice, as text and as structured content, and JSON's escapes make it longer still. */
export const LONGEST_REPLY_BYTES = 3 * LIMITS.resultBytes;
const CLOSE_TIMEOUT_MS = 2000;
/** An error code of our own, far from those that JSON-RPC keeps and that servers choose. */
export const REPLY_LOST = -987_001;

export interface Connection {
  client: Client;
  /** How many replies were cut for their size. In a stream, the client takes that for a lost connection. */
  readonly cutReplies: number;
  /** Whether the error says that the session has expired, in which case the server did not start on the request. */
  isExpiry(error: unknown): boolean;
  close(): Promise<void>;
}

function bounded(response: Response, onCut: () => void): Response {
  if (!response.body) return response;
  const counter = byteMeter((total) => {
    if (total <= LONGEST_REPLY_BYTES) return;
    onCut();
    throw new Error('The reply is too large.');
  });
  return new Response(response.body.pipeThrough(counter), response);
}

/** Fails a request whose stream ends with no result. The client would wait for ever. */
function failOnSilentEnd(transport: StreamableHTTPClientTransport): void {
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    if (!isJSONRPCRequest(message) || !message.method.startsWith('tools/')) return send(message, options);
    const error = { code: REPLY_LOST, message: 'The reply ended with no result.' };
    const onRequestStreamEnd = () => transport.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return send(message, { ...options, onRequestStreamEnd });
  };
}

async function open(
  url: string,
  { key = '', fetch: send }: Access,
  mode: VersionNegotiationMode,
  signal: AbortSignal,
): Promise<Connection> {
  const fault = mistypedKey(key);
  if (fault) throw new InputError(fault);
  let cutReplies = 0;
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers: key ? { authorization: `Bearer ${key}` } : {}, redirect: 'manual', credentials: 'omit' },
    async fetch(address, init) {
      // Nothing here listens for a server's own messages, and their stream would keep the command from ending.
      const onlyListens = init?.method === 'GET' && !new Headers(init.headers).has('last-event-id');
      if (onlyListens) return new Response(null, { status: 405 });
      const body = typeof init?.body === 'string' ? unmarkText(init.body) : init?.body;
      return withMarkedNumbers(bounded(await send(address, { ...init, body }), () => cutReplies++));
    },
  });
  failOnSilentEnd(transport);
  const client = new Client({ name: 'reins', version }, { versionNegotiation: { mode } });
  const abandon = () => void transport.close();
  signal.throwIfAborted();
  signal.addEventListener('abort', abandon);
  await client.connect(transport, { signal }).finally(() => signal.removeEventListener('abort', abandon));
  return {
    client,
    get cutReplies() {
      return cutReplies;
    },
    isExpiry(error) {
      if (!transport.sessionId || !(error instanceof SdkHttpError)) return false;
      // The protocol asks for a 404, and many servers send a 400.
      return error.status === 404 || (error.status === 400 && /session/i.test(String(error.data?.text)));
    },
    async close() {
      // Don't wait long: a server that misses this only keeps the session a while longer.
      const timeout = setTimeout(abandon, CLOSE_TIMEOUT_MS);
      await transport.terminateSession().catch(() => {});
      clearTimeout(timeout);
      await client.close();
    },
  };
}

export function fetchFailureIn(error: unknown): TypeError | undefined {
  if (error instanceof TypeError) return error;
  return error instanceof Error ? fetchFailureIn(error.cause) : undefined;
}

/** Speaks the newest protocol that the server does, with or without the `initialize` handshake. */
export function connect(url: string, access: Access, signal: AbortSignal): Promise<Connection> {
  return open(url, access, 'auto', signal).catch((error) => {
    // An older server's CORS rules refuse the newer headers. The client allows for that in a window, but not in a worker.
    if (access.pageOrigin && fetchFailureIn(error)) return open(url, access, 'legacy', signal);
    throw error;
  });
}
