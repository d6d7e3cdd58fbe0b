import { errorMessage } from '../errors';
import type { Access } from './access';

const PROBE_MS = 3000;
/** Node's codes for a connection that opened and was then lost. */
const DROPPED = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_HEADERS_TIMEOUT|HPE_)/;
const LOCAL_HOST = /^(localhost$|127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|\[::1\]$)|\.local$/;

export const isLocal = (origin: string) => URL.canParse(origin) && LOCAL_HOST.test(new URL(origin).hostname);

function codeOf(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return cause instanceof Error && 'code' in cause ? String(cause.code) : errorMessage(cause);
}

/** Whether Node's fetch failed after the host may have had the request. A browser does not say. */
export const wasDropped = (error: unknown): boolean => DROPPED.test(codeOf(error));

function browserLimits(origin: string, pageOrigin: string): string {
  const serve = 'serve this page from your own machine with "reins serve"';
  if (isLocal(origin) && !isLocal(pageOrigin))
    return ` If it is running: Chrome needs this site's local-network permission, and Safari keeps https pages from local servers, so ${serve}.`;
  if (origin.startsWith('http:') && pageOrigin.startsWith('https:'))
    return ` Browsers keep an https page from calling an http address: use https, or ${serve}.`;
  return '';
}

/** What to tell the user when a fetch reached nobody. */
export function nothingAnswered(origin: string, error: unknown, { pageOrigin }: Access): string {
  const advice = isLocal(origin) ? 'Start the server, and check its port.' : 'Check the address and your connection.';
  const detail = pageOrigin ? browserLimits(origin, pageOrigin) : ` (${codeOf(error)})`;
  return `Nothing answered at ${origin}. ${advice}${detail}`;
}

/**
 * Whether a request without the key gets any reply. This helps to find a cause, since a browser's fetch error names
 * none.
 */
export function probe(url: string, { signal, ...init }: RequestInit, { fetch: send }: Access): Promise<boolean> {
  const soon = AbortSignal.any([AbortSignal.timeout(PROBE_MS), ...(signal ? [signal] : [])]);
  return send(url, { ...init, credentials: 'omit', cache: 'no-store', signal: soon }).then(
    () => true,
    () => false,
  );
}
