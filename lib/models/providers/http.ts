import { formatMegabytes, LIMITS } from '../../core/limits';
import { brokenStream, Failed, failureOf, keyAdvice, lasting, nameOf } from './failures';
import { addressOf, type Endpoint, hostOf } from './hosts';
import { createScrubber, type Scrubber } from './scrub';
import { explainInBrowser, explainInNode } from './unanswered';

export interface Access {
  key?: string;
  now(): number;
  fetch: typeof fetch;
  /** Set in a browser. */
  pageOrigin?: string;
  /** How long a host may say nothing before its reply counts as stalled. */
  idleMs?: number;
}

export interface Client {
  scrub: Scrubber;
  /** The only place where the key is sent. Gives a successful response, or throws `Failed`. */
  send(url: string, signal: AbortSignal, body?: string): Promise<Response>;
}

const JSON_BODY = { 'content-type': 'application/json' };
/** A connection that is refused fails sooner than this. */
const REFUSAL_MS = 500;

/** No more than each API needs: every extra header is one more that a preflight can refuse. */
function headersFor({ provider }: Endpoint, key: string, inBrowser: boolean): Record<string, string> {
  if (provider === 'gemini') return { 'x-goog-api-key': key };
  if (provider !== 'anthropic') return key ? { authorization: `Bearer ${key}` } : {};
  return {
    'x-api-key': key,
    'anthropic-version': '2023-06-01',
    ...(inBrowser && { 'anthropic-dangerous-direct-browser-access': 'true' }),
  };
}

export function mistypedKey(key: string): string | undefined {
  if (/[^!-~]/.test(key)) return 'The key holds a space or another character that no key has. Paste it again.';
}

function keyFault(model: Endpoint, key: string): string | undefined {
  if (!key && hostOf(model)?.needsKey) return `${nameOf(model)} needs a key, and none was given. ${keyAdvice(model)}`;
  return mistypedKey(key);
}

/** A body as it arrives. It throws `Failed` once more than `limit` characters have come. */
export async function* piecesOf(response: Response, limit: number): AsyncGenerator<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let size = 0;
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    size += next.value.length;
    if (size > limit) throw brokenStream(`The reply passed the limit of ${formatMegabytes(limit)} and was cut.`);
    yield next.value;
  }
}

export async function textOf(response: Response): Promise<string> {
  let text = '';
  for await (const piece of piecesOf(response, LIMITS.resultBytes)) text += piece;
  return text;
}

export function createClient(model: Endpoint, access: Access): Client {
  // Taken off the object, because a browser's fetch refuses to be called as a method.
  const { fetch: fetchOnce, pageOrigin } = access;
  const key = access.key?.trim() ?? '';
  const scrub = createScrubber(key);
  const address = addressOf(model);

  let hasAnswered = false;

  async function explain(error: unknown, waitedMs: number, signal: AbortSignal): Promise<Failed> {
    if (!pageOrigin) return explainInNode(error, model);
    const headers = { ...headersFor(model, 'none', true), ...JSON_BODY };
    const failed = await explainInBrowser(model, { origin: pageOrigin, send: fetchOnce, headers }, signal);
    // A host that was there, and is gone after a wait, may have had the request.
    return new Failed(failed.failure, failed.accepted || (hasAnswered && waitedMs > REFUSAL_MS));
  }

  async function send(url: string, signal: AbortSignal, body?: string): Promise<Response> {
    const fault = keyFault(model, key);
    if (fault) throw new Failed(lasting('bad-key', fault), false);
    const sentAt = access.now();
    const response = await fetchOnce(url, {
      method: body ? 'POST' : 'GET',
      headers: { ...headersFor(model, key, Boolean(pageOrigin)), ...(body && JSON_BODY) },
      body,
      signal,
      redirect: 'manual',
      credentials: 'omit',
    }).catch(async (error) => {
      throw signal.aborted ? error : await explain(error, access.now() - sentAt, signal);
    });
    hasAnswered = true;
    if (response.ok) return response;
    const { status, headers } = response;
    if (status < 400) {
      const message = `${address} redirects elsewhere, and a key goes only to the address it was given for. Use the final address.`;
      throw new Failed(lasting('bad-request', message), false);
    }
    throw new Failed(failureOf({ status, headers, body: await textOf(response).catch(() => '') }, model, scrub), false);
  }

  return { scrub, send };
}
