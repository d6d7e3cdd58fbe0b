import { errorMessage } from '../../core/errors';
import { clip, formatCount } from '../../core/format';
import { LIMITS } from '../../core/limits';
import type { RealModel } from '../../core/model';
import type { Access } from '../../core/network/access';
import type { CallControls, ModelOutcome, ModelPort, ModelRequest } from '../../core/ports';
import type { RealProvider } from '../../core/providers';
import type { CreateDialect } from './dialect';
import { brokenStream, notRetryable, RequestError } from './failures';
import { addressOf, serverName } from './hosts';
import { createClient } from './http/client';
import { startExchange } from './http/exchange';
import { startWatchdog } from './http/watchdog';
import { startDraft } from './reply/draft';
import { garbled } from './reply/events';
import { callAsTextError, droppedCallError, isCutOff, messageFrom, replyError, unfinished } from './reply/message';
import { createTranscriber } from './request/transcript';

/** The bundler makes a chunk of each file that fits the pattern, so a run loads one provider's package alone. */
function loadDialect(provider: RealProvider): Promise<{ createDialect: CreateDialect }> {
  return import(`./dialects/${provider}.dialect.ts`);
}

/** In characters. No token is longer than 128, so a reply past this comes from a server that ignores the cap. */
const sizeLimit = (maxOutputTokens: number) => Math.min(LIMITS.resultBytes, 65_536 + 128 * maxOutputTokens);

/** Throws an `InputError` for a `baseUrl` that cannot be used. Every later failure is a value. */
export async function createRealModel(model: RealModel, access: Access): Promise<ModelPort> {
  const baseURL = addressOf(model);
  const client = createClient(model, access);
  const { scrub } = client;
  const dialect = (await loadDialect(model.provider)).createDialect(model);
  const { mayLeaveMarkup } = dialect;
  const author = `${new URL(baseURL).hostname} ${model.id}`;
  const transcribe = createTranscriber(dialect, author);

  async function call(request: ModelRequest, controls: CallControls): Promise<ModelOutcome> {
    const startedAt = access.now();
    const transcript = transcribe(request);
    const watchdog = startWatchdog(serverName(model), controls, access.idleMs);
    const exchange = startExchange({ model, dialect, client }, watchdog);
    const { notes } = exchange;
    const { draft, add, finish } = startDraft({
      names: transcript.names,
      scrub,
      onDelta: controls.onDelta,
      mayLeaveMarkup,
    });
    const limit = sizeLimit(request.maxOutputTokens);
    try {
      const { prompt, tools } = transcript;
      const wanted = {
        baseURL,
        prompt,
        tools,
        maxOutputTokens: request.maxOutputTokens,
        temperature: model.temperature,
      };
      for await (const parts of dialect.stream(wanted, exchange.send)) {
        for (const part of parts) {
          if (part.type === 'error') throw exchange.ended && !notes.finished ? unfinished() : garbled();
          add(part);
          if (draft.size > limit)
            throw brokenStream(
              `The reply ran far past its output cap, and was cut at ${formatCount(limit)} characters.`,
            );
        }
      }
    } catch (error) {
      const unsent = notRetryable('bad-request', `The request could not be written: ${clip(errorMessage(error), 300)}`);
      watchdog.fail(
        error instanceof RequestError ? error : exchange.sent ? garbled() : new RequestError(unsent, false),
      );
    }
    watchdog.close();
    finish();
    const failed =
      watchdog.failed ??
      replyError(draft, notes) ??
      (mayLeaveMarkup ? callAsTextError(draft, transcript, model) : undefined) ??
      droppedCallError(draft);

    const { usage, reportedUsd } = notes;
    const ms = access.now() - startedAt;
    const metered = { ms, ...(usage && { usage }), ...(reportedUsd !== undefined && { reportedUsd }) };
    if (!failed) {
      const message = messageFrom(draft, notes, transcript, author, scrub);
      return { kind: 'reply', message, cutOff: isCutOff(draft), ...metered };
    }
    return {
      kind: 'failure',
      failure: { ...failed.failure, message: scrub.text(failed.failure.message) },
      accepted: failed.accepted && exchange.sent,
      ...(draft.text && { partialText: scrub.text(draft.text) }),
      ...metered,
    };
  }

  return { live: true, call };
}
