import { messageOf } from '../../core/errors';
import { clip, formatCount } from '../../core/format';
import { LIMITS } from '../../core/limits';
import type { RealModel, RealProvider } from '../../core/model';
import type { CallControls, ModelOutcome, ModelPort, ModelRequest } from '../../core/ports';
import type { CreateDialect } from './dialects/dialect';
import { startDraft } from './draft';
import { faultOf, isCutOff, messageFrom, unfinished } from './ending';
import { garbled } from './events';
import { type Exchange, startExchange } from './exchange';
import { brokenStream, Failed, lasting } from './failures';
import { addressOf } from './hosts';
import { type Access, createClient } from './http';
import { createTranscriber, type Transcript } from './transcript';
import { startWatch } from './watch';

const DIALECTS: Record<RealProvider, () => Promise<{ createDialect: CreateDialect }>> = {
  openai: () => import('./dialects/openai'),
  anthropic: () => import('./dialects/anthropic'),
  gemini: () => import('./dialects/gemini'),
  'openai-compatible': () => import('./dialects/openai-compatible'),
};

/** In characters. No token is longer than 128, so a reply past this comes from a server that ignores the cap. */
const sizeLimit = (maxOutputTokens: number) => Math.min(LIMITS.resultBytes, 65_536 + 128 * maxOutputTokens);

/** Throws an `InputError` for a `baseUrl` that cannot be used. Every later failure is a value. */
export async function createRealModel(model: RealModel, access: Access): Promise<ModelPort> {
  const baseURL = addressOf(model);
  const client = createClient(model, access);
  const { scrub } = client;
  const dialect = (await DIALECTS[model.provider]()).createDialect(model);
  const author = `${new URL(baseURL).hostname} ${model.id}`;
  const transcribe = createTranscriber(dialect, author);

  async function open(request: ModelRequest, { prompt, tools }: Transcript, { fetch }: Exchange) {
    const { stream } = await dialect.open({ baseURL, apiKey: 'unused', fetch }).doStream({
      prompt,
      tools: tools.length > 0 ? tools.map((tool) => dialect.tool?.(tool) ?? tool) : undefined,
      maxOutputTokens: request.maxOutputTokens,
      temperature: model.temperature,
      providerOptions: dialect.options,
    });
    return stream.getReader();
  }

  async function call(request: ModelRequest, controls: CallControls): Promise<ModelOutcome> {
    const startedAt = access.now();
    const transcript = transcribe(request);
    const watch = startWatch(controls, access.idleMs);
    const exchange = startExchange({ model, dialect, client }, transcript.tools, watch);
    const { notes } = exchange;
    const { draft, add, flush } = startDraft(transcript.names, scrub, controls.onDelta);
    const limit = sizeLimit(request.maxOutputTokens);
    try {
      const parts = await open(request, transcript, exchange);
      for (let next = await parts.read(); !next.done; next = await parts.read()) {
        if (next.value.type === 'error') throw exchange.ended && !notes.finished ? unfinished() : garbled();
        add(next.value);
        if (draft.size > limit)
          throw brokenStream(`The reply ran far past its output cap, and was cut at ${formatCount(limit)} characters.`);
      }
    } catch (error) {
      const unsent = lasting('bad-request', `The request could not be written: ${clip(messageOf(error), 300)}`);
      watch.fail(error instanceof Failed ? error : exchange.sent ? garbled() : new Failed(unsent, false));
    }
    const failed = watch.failed ?? faultOf(draft, notes);
    watch.close();
    flush();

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
