import { messageOf } from '../../core/errors';
import { brokenStream, Failed, lasting, nameOf } from './failures';
import { addressOf, type Endpoint, hostOf, originOf } from './hosts';

const PROBE_MS = 3000;
/** Node's codes for a connection that opened and was then lost. */
const LOST = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_HEADERS_TIMEOUT|HPE_)/;
const LOCAL_HOST = /^(localhost$|127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|\[::1\]$)|\.local$/;

const isLocal = (origin: string) => URL.canParse(origin) && LOCAL_HOST.test(new URL(origin).hostname);

export function unreachable(model: Endpoint, detail: string): Failed {
  const origin = originOf(model);
  const advice = isLocal(origin) ? 'Start the server, and check its port.' : 'Check the address and your connection.';
  return new Failed(lasting('unreachable', `Nothing answered at ${origin}. ${advice}${detail}`), false);
}

/** Why no reply came, from the error that Node's fetch threw. */
export function explainInNode(error: unknown, model: Endpoint): Failed {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : messageOf(cause);
  if (LOST.test(code)) return brokenStream(`${nameOf(model)} took the request and dropped the connection.`);
  return unreachable(model, ` (${code})`);
}

export function browserLimits(origin: string, pageOrigin: string): string {
  const serve = 'serve this page from your own machine with "reins serve"';
  if (isLocal(origin) && !isLocal(pageOrigin))
    return ` If it is running: Chrome needs this site's local-network permission, and Safari keeps https pages from local servers, so ${serve}.`;
  if (origin.startsWith('http:') && pageOrigin.startsWith('https:'))
    return ` Browsers keep an https page from calling an http address: use https, or ${serve}.`;
  return '';
}

function noCors(model: Endpoint, pageOrigin: string): Failed {
  const remedies: Record<string, string> = {
    ollama: `Restart Ollama with OLLAMA_ORIGINS=${pageOrigin}`,
    'lm-studio': 'Switch on "Enable CORS" in its server settings',
  };
  const remedy = remedies[hostOf(model)?.id ?? ''] ?? `Allow ${pageOrigin} there (for Ollama, in OLLAMA_ORIGINS)`;
  const hidden = isLocal(originOf(model)) ? '' : ' Some hosts leave them off errors alone, so check the key too.';
  const message = `${nameOf(model)} is running, but sent no CORS headers for this page. ${remedy}, or use "reins run" on the command line.${hidden}`;
  return new Failed(lasting('cors', message), false);
}

interface Page {
  origin: string;
  send: typeof fetch;
  /** Those of a call, with a stand-in for the key, so that they bring on the same preflight. */
  headers: Record<string, string>;
}

/** A browser gives one blank error for every cause, so two requests without the key tell them apart. */
export async function explainInBrowser(model: Endpoint, page: Page, signal: AbortSignal): Promise<Failed> {
  const { origin: pageOrigin, send, headers } = page;
  const answers = (init: RequestInit) =>
    send(`${addressOf(model)}/models`, {
      ...init,
      credentials: 'omit',
      cache: 'no-store',
      signal: AbortSignal.any([signal, AbortSignal.timeout(PROBE_MS)]),
    }).then(
      () => true,
      () => false,
    );
  if (!(await answers({ mode: 'no-cors' }))) return unreachable(model, browserLimits(originOf(model), pageOrigin));
  if (!(await answers({ headers }))) return noCors(model, pageOrigin);
  const hidden = 'or sent an error that a page may not read, as some hosts do for a bad key or an unknown model';
  return brokenStream(`${nameOf(model)} dropped the connection, ${hidden}. Check both.`);
}
