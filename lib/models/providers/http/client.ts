import { formatMegabytes, LIMITS } from '../../../core/limits';
import { type Access, mistypedKey } from '../../../core/network/access';
import { createScrubber, type Scrubber } from '../../../core/network/scrub';
import { PROVIDERS } from '../../../core/providers';
import { brokenStream, classifyFailure, keyAdvice, nameOf, notRetryable, RequestError } from '../failures';
import { addressOf, type Endpoint, hostOf } from '../hosts';
import { explainInBrowser, explainInNode } from './no-reply';

export interface Client {
  scrub: Scrubber;
  /** The only place where the key is sent. Gives a successful response, or throws `RequestError`. */
  send(url: string, signal: AbortSignal, body?: string): Promise<Response>;
}

const JSON_BODY = { 'content-type': 'application/json' };
/** A connection that is refused fails sooner than this. */
const REFUSAL_MS = 500;

function headersFor({ provider }: Endpoint, key: string, inBrowser: boolean): Record<string, string> {
  const { keyHeader, headers, browserHeaders } = PROVIDERS[provider];
  const credentials = keyHeader ? { [keyHeader]: key } : { authorization: `Bearer ${key}` };
  return { ...(key && credentials), ...headers, ...(inBrowser && browserHeaders) };
}

function keyFault(model: Endpoint, key: string): string | undefined {
  if (!key && hostOf(model)?.needsKey) return `${nameOf(model)} needs a key, and none was given. ${keyAdvice(model)}`;
  return mistypedKey(key);
}

/** A body as it arrives. It throws `RequestError` once more than `limit` characters have come. */
export async function* readChunks(response: Response, limit: number): AsyncGenerator<string> {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let size = 0;
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    const piece = decoder.decode(next.value, { stream: true });
    size += piece.length;
    if (size > limit) throw brokenStream(`The reply passed the limit of ${formatMegabytes(limit)} and was cut.`);
    yield piece;
  }
}

export async function readBodyText(response: Response): Promise<string> {
  let text = '';
  for await (const piece of readChunks(response, LIMITS.resultBytes)) text += piece;
  return text;
}

export function createClient(model: Endpoint, access: Access): Client {
  // Taken off the object, because a browser's fetch refuses to be called as a method.
  const { fetch: fetchOnce, pageOrigin } = access;
  const key = access.key?.trim() ?? '';
  const scrub = createScrubber(key);
  const address = addressOf(model);

  let hasAnswered = false;

  async function explain(error: unknown, waitedMs: number, signal: AbortSignal): Promise<RequestError> {
    if (!pageOrigin) return explainInNode(error, model, access);
    const headers = { ...headersFor(model, 'none', true), ...JSON_BODY };
    const failed = await explainInBrowser(error, model, access, { headers, signal });
    // If the host answered before and this failure was slow, it may have received the request.
    return new RequestError(failed.failure, failed.accepted || (hasAnswered && waitedMs > REFUSAL_MS));
  }

  async function send(url: string, signal: AbortSignal, body?: string): Promise<Response> {
    const fault = keyFault(model, key);
    if (fault) throw new RequestError(notRetryable('bad-key', fault), false);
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
      throw new RequestError(notRetryable('bad-request', message), false);
    }
    throw new RequestError(
      classifyFailure({ status, headers, body: await readBodyText(response).catch(() => '') }, model, scrub),
      false,
    );
  }

  return { scrub, send };
}
