import type { Access } from '../../../core/network/access';
import { isLocal, nothingAnswered, probe, wasDropped } from '../../../core/network/no-reply';
import { brokenStream, nameOf, notRetryable, RequestError } from '../failures';
import { addressOf, type Endpoint, hostOf, originOf } from '../hosts';

function unreachable(error: unknown, model: Endpoint, access: Access): RequestError {
  return new RequestError(notRetryable('unreachable', nothingAnswered(originOf(model), error, access)), false);
}

/** Why no reply came, from the error that Node's fetch threw. */
export function explainInNode(error: unknown, model: Endpoint, access: Access): RequestError {
  if (wasDropped(error)) return brokenStream(`${nameOf(model)} took the request and dropped the connection.`);
  return unreachable(error, model, access);
}

function noCors(model: Endpoint, { pageOrigin }: Access): RequestError {
  const remedies: Record<string, string> = {
    ollama: `Restart Ollama with OLLAMA_ORIGINS=${pageOrigin}`,
    'lm-studio': 'Switch on "Enable CORS" in its server settings',
  };
  const remedy = remedies[hostOf(model)?.id ?? ''] ?? `Allow ${pageOrigin} there (for Ollama, in OLLAMA_ORIGINS)`;
  const hidden = isLocal(originOf(model)) ? '' : ' Some hosts leave them off errors alone, so check the key too.';
  const message = `${nameOf(model)} is running, but sent no CORS headers for this page. ${remedy}, or use "reins run" on the command line.${hidden}`;
  return new RequestError(notRetryable('cors', message), false);
}

/** `call` has the headers of a call, with a stand-in for the key, so that they bring on the same preflight. */
export async function explainInBrowser(
  error: unknown,
  model: Endpoint,
  access: Access,
  call: RequestInit,
): Promise<RequestError> {
  const url = `${addressOf(model)}/models`;
  if (!(await probe(url, { mode: 'no-cors', signal: call.signal }, access))) return unreachable(error, model, access);
  if (!(await probe(url, call, access))) return noCors(model, access);
  const hidden = 'or sent an error that a page may not read, as some hosts do for a bad key or an unknown model';
  return brokenStream(`${nameOf(model)} dropped the connection, ${hidden}. Check both.`);
}
