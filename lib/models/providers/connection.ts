import { InputError } from '../../core/errors';
import type { ModelFailure } from '../../core/events';
import { parseJson } from '../../core/json';
import type { RealModel } from '../../core/model';
import type { Access } from '../../core/network/access';
import { PROVIDERS } from '../../core/providers';
import { ADDRESS_ADVICE, nameOf, notRetryable, RequestError } from './failures';
import { addressOf, type Endpoint, hostOf } from './hosts';
import { createClient, readBodyText } from './http/client';
import { startWatchdog } from './http/watchdog';
import { jsonAt, objectsAt, textAt } from './json-path';

type Result<Value> = ({ ok: true } & Value) | { ok: false; failure: ModelFailure };
type ModelList = Result<{ models: string[] }>;
/** Each warning is a sentence on something that the check could not confirm. */
type ConnectionCheck = Result<{ models: string[]; warnings: string[] }>;

const TIMEOUT_MS = 15_000;

async function get(
  path: string,
  model: Endpoint,
  access: Access,
  signal: AbortSignal,
): Promise<Result<{ text: string }>> {
  const watchdog = startWatchdog(
    'The server',
    { signal, timeoutMs: Number.POSITIVE_INFINITY },
    access.idleMs ?? TIMEOUT_MS,
  );
  try {
    const { send, scrub } = createClient(model, access);
    return { ok: true, text: scrub.text(await readBodyText(await send(addressOf(model) + path, watchdog.signal))) };
  } catch (error) {
    if (error instanceof InputError) return { ok: false, failure: notRetryable('bad-request', error.message) };
    const failure = (watchdog.failed ?? (error instanceof RequestError ? error : undefined))?.failure;
    if (failure && failure.cause !== 'broken-stream') return { ok: false, failure };
    const message = `${nameOf(model)} did not finish its answer. Check the address and the key, then try again.`;
    return { ok: false, failure: notRetryable('unreachable', message) };
  } finally {
    watchdog.close();
  }
}

/** The ids of a host's models, sorted. */
export async function listModels(model: Endpoint, access: Access, signal: AbortSignal): Promise<ModelList> {
  const answer = await get(`/models${PROVIDERS[model.provider].listQuery ?? ''}`, model, access, signal);
  if (!answer.ok) return answer;
  const body = parseJson(answer.text);
  const list = Array.isArray(body)
    ? body
    : [jsonAt(body, 'data'), jsonAt(body, 'models')].find((each) => each !== undefined);
  // Ollama's list is null until it has a model.
  if (list !== null && !Array.isArray(list))
    return {
      ok: false,
      failure: notRetryable('bad-request', `${nameOf(model)} sent no model list. ${ADDRESS_ADVICE}`),
    };
  const ids = objectsAt(list)
    .filter(({ supportedGenerationMethods: can }) => !Array.isArray(can) || can.includes('generateContent'))
    .flatMap((entry) => textAt(entry, 'id') ?? textAt(entry, 'name')?.replace(/^models\//, '') ?? []);
  return { ok: true, models: [...new Set(ids)].sort() };
}

/** A list has a model under its dated name or its tag, while people use the short one. */
function isListed(id: string, models: string[]): boolean {
  return models.some((listed) => listed === id || listed.replace(/(-\d{8}|:latest)$/, '') === id);
}

/** Checks the address, the key and the model's id. It calls no model, so it costs nothing. */
export async function checkConnection(
  model: Endpoint & Partial<Pick<RealModel, 'id'>>,
  access: Access,
  signal: AbortSignal,
): Promise<ConnectionCheck> {
  const list = await listModels(model, access, signal);
  if (!list.ok) return list;
  const name = nameOf(model);
  const warnings: string[] = [];
  if (hostOf(model)?.id === 'openrouter') {
    // This host lists its models without a key, so the key is checked at its own endpoint.
    const key = await get('/key', model, access, signal);
    if (!key.ok) return key;
  } else if (access.key?.trim() && (await listModels(model, { ...access, key: undefined }, signal)).ok) {
    warnings.push(`The key could not be verified, because ${name} lists its models to anyone.`);
  }
  if (list.models.length === 0) warnings.push(`${name} lists no models. Download or load one first.`);
  else if (model.id && !isListed(model.id, list.models))
    warnings.push(`"${model.id}" is not in the model list of ${name}. Check its spelling.`);
  return { ...list, warnings };
}
