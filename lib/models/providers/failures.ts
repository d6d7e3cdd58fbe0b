import type { ModelFailure } from '../../core/events';
import { clip } from '../../core/format';
import { type Json, parseJson, stringifyJson } from '../../core/json';
import type { Scrubber } from '../../core/network/scrub';
import { type Endpoint, hostOf, originOf } from './hosts';
import { amountAt, jsonAt, objectsAt, textAt } from './json-path';

type Cause = ModelFailure['cause'];

/** Carries a failure out through the SDK's code. It never leaves this folder. */
export class RequestError extends Error {
  constructor(
    readonly failure: ModelFailure,
    readonly accepted: boolean,
  ) {
    super(failure.message);
  }
}

export const notRetryable = (cause: Cause, message: string): ModelFailure => ({ cause, message, retryable: false });

/** Not retried by itself, because the call may have been billed in full. */
export function brokenStream(what: string): RequestError {
  return new RequestError(notRetryable('broken-stream', `${what} Resume the run to send the request again.`), true);
}

export const nameOf = (model: Endpoint): string => hostOf(model)?.label ?? originOf(model);

export function keyAdvice(model: Endpoint): string {
  const keysUrl = hostOf(model)?.keysUrl;
  return keysUrl ? `Keys are at ${keysUrl}.` : 'Use the key that the server was set up with.';
}

export const ADDRESS_ADVICE = 'Check the address: it usually ends in /v1.';

/** An error from a host: an HTTP reply, or an event of a stream, which has no status or headers. */
interface HostError {
  body: string;
  status?: number;
  headers?: Headers;
}

/** For an error that comes with no status. */
const STATUS_OF_TYPE: [RegExp, number][] = [
  [/rate_limit/, 429],
  [/authentication|permission/, 401],
  [/server_error|api_error|overloaded|internal|unavailable|timeout/i, 500],
  [/endpoint/, 404],
];

// Hosts agree on neither statuses nor codes, so their words are read as well.
const BARRED = /CORS requests are not allowed/i;
const BAD_KEY = /API_KEY_INVALID|invalid_api_key|API key (not valid|expired)|(incorrect|invalid) API key/i;
const NO_CREDIT = /insufficient_quota|spend_limit|billing_(hard_limit|not_active)|credit balance|API usage limits/i;
const DAY_SPENT = /PerDay|per-day|limit: 0\b/;
const TOO_LONG =
  /context[ _](length|size|window)|(prompt|input) is too long|request too large|exceeds the maximum number of tokens/i;
const NO_MODEL =
  /model_not_found|(invalid|unknown|no such|not a valid) model|model not exist|supported API model names|model.{0,120}(not found|not exist)/i;
const LASTING_FAULT = /jinja|chat template|not support|unsupported/i;

function causeOf(status: number, text: string): Cause {
  if (BARRED.test(text)) return 'browser-barred';
  if (status === 402 || NO_CREDIT.test(text) || (status === 429 && DAY_SPENT.test(text))) return 'quota';
  if (status === 403 && /moderation|flagged/i.test(text)) return 'bad-request';
  if (status === 401 || status === 403 || BAD_KEY.test(text)) return 'bad-key';
  if (status === 413 || TOO_LONG.test(text)) return 'context-too-long';
  if (status === 429) return 'rate-limit';
  if (NO_MODEL.test(text) || (status === 404 && /\bmodel: /.test(text))) return 'unknown-model';
  if (status === 408 || status === 409 || (status >= 500 && status !== 501))
    return LASTING_FAULT.test(text) ? 'bad-request' : 'server';
  return 'bad-request';
}

function adviceFor(cause: Cause, status: number, model: Endpoint): string {
  const name = nameOf(model);
  const advice: Partial<Record<Cause, string>> = {
    'browser-barred': `Your organisation at ${name} bars calls from a browser; the key may be fine. Use "reins run" on the command line, or a key from another organisation.`,
    'bad-key': `${name} refused the key. Check that it is whole, current and made for this host. ${keyAdvice(model)}`,
    quota: `The account at ${name} is out of credit or at its spending limit. Add credit or raise the limit there.`,
    'context-too-long': `The request is too large for this model at ${name}. Shorten the prompt and tool results, lower the output cap, or give the model a larger context.`,
    'rate-limit': `${name} is limiting the rate of requests. Wait, then try again.`,
    'unknown-model': `${name} does not have this model, or not for this key. Choose one from its model list.`,
    server: `${name} had a fault or is overloaded. Try again shortly.`,
  };
  if (status === 404 || status === 405) advice['bad-request'] = `${name} has nothing at this path. ${ADDRESS_ADVICE}`;
  return advice[cause] ?? `${name} refused the request. Change what it names, or choose another model.`;
}

function delayOf(error: Json | undefined, headers: Headers | undefined): number | undefined {
  const header = (name: string) => headers?.get(name) || 'none';
  const inBody = objectsAt(error, 'details').find((detail) => detail.retryDelay);
  // biome-ignore lint/style/noRestrictedGlobals: it reads two of the host's dates, not the clock
  const dateIn = (name: string) => Date.parse(header(name));
  return [
    Number(header('retry-after-ms')),
    Number(header('retry-after')) * 1000,
    dateIn('retry-after') - dateIn('date'),
    Number.parseFloat(textAt(inBody, 'retryDelay') ?? '') * 1000,
  ].find((ms) => Number.isFinite(ms) && ms >= 0);
}

function errorIn(body: string): Json | undefined {
  const parsed = parseJson(body);
  const root = jsonAt(parsed, 0) ?? parsed;
  return jsonAt(root, 'error') ?? jsonAt(root, 'response', 'error') ?? root;
}

/** What a host says in the body of an error. Of a web page, nothing. */
export function wordsOf(body: string): string {
  const error = errorIn(body);
  if (error === undefined) return body.trimStart().startsWith('<') ? '' : body;
  if (typeof error === 'string') return error;
  const words = [textAt(error, 'message') ?? textAt(error, 'detail') ?? body, textAt(error, 'metadata', 'raw')];
  return words.filter(Boolean).join(': ');
}

export function classifyFailure({ body, status, headers }: HostError, model: Endpoint, scrub: Scrubber): ModelFailure {
  const error = errorIn(body);
  const text = (error === undefined ? body : stringifyJson(error)).slice(0, 8000);
  const stated = [status, amountAt(error, 'status_code'), amountAt(error, 'code')].find((code) => code && code < 600);
  const code = stated ?? STATUS_OF_TYPE.find(([type]) => type.test(text))?.[1] ?? 400;
  const cause = causeOf(code, text);
  const words = clip(scrub.error(wordsOf(body)).trim(), 500);
  const said = [status && `HTTP ${status}`, words].filter(Boolean).join(': ');
  const message = `${adviceFor(cause, code, model)} (${said})`;
  const canClear = cause === 'rate-limit' || cause === 'server';
  if (!canClear || headers?.get('x-should-retry') === 'false') return notRetryable(cause, message);
  const retryAfterMs = delayOf(error, headers);
  return { cause, message, retryable: true, ...(retryAfterMs !== undefined && { retryAfterMs }) };
}
