// llama.cpp speaks Chat Completions in the page too. So this is the port for any such server, with a `fetch` that stays here.
import { errorMessage } from '../../core/errors';
import type { ModelFailure } from '../../core/events';
import { formatDuration } from '../../core/format';
import { readJson, stringifyJson } from '../../core/json';
import type { BrowserModel } from '../../core/model';
import type { ModelPort, ModelRequest } from '../../core/ports';
import { notRetryable, RequestError } from '../providers/failures';
import { createRealModel } from '../providers/real-model';
import type { ChatRequest, LoadedModel, WithModel } from './chat';
import { constrain, createReplyReader } from './constrained';

/** Nothing is sent there. */
const STAND_IN_HOST = 'in-page.invalid';
/** At llama.cpp's own 0.8, a small model garbles its arguments. */
const TEMPERATURE = 0.3;

type Answer = (request: ChatRequest, signal: AbortSignal, send: (event: unknown) => void) => Promise<void>;

function portFor({ id, maxOutputTokens, temperature = TEMPERATURE }: BrowserModel, now: () => number, answer: Answer) {
  async function fetch(_: unknown, init?: RequestInit): Promise<Response> {
    const signal = init?.signal ?? new AbortController().signal;
    const events = new ReadableStream<string>({
      start(stream) {
        // The model may be in the middle of loading, and Stop does not wait for that.
        signal.addEventListener('abort', () => stream.error(signal.reason));
        answer(readJson(String(init?.body)), signal, (event) => stream.enqueue(`data: ${stringifyJson(event)}\n\n`))
          .then(() => stream.close())
          .catch((error) => stream.error(asRequestError(error)));
      },
    });
    return new Response(events.pipeThrough(new TextEncoderStream()));
  }
  const baseUrl = `http://${STAND_IN_HOST}`;
  return createRealModel(
    { provider: 'openai-compatible', baseUrl, id, maxOutputTokens, temperature },
    { fetch, now, idleMs: Number.POSITIVE_INFINITY },
  );
}

function asRequestError(error: unknown): RequestError {
  if (error instanceof RequestError) return error;
  return new RequestError(notRetryable('bad-request', errorMessage(error)), false);
}

function finishRequest(request: ChatRequest, { chatTemplate }: LoadedModel, seed: number): ChatRequest {
  // Thinking aloud would take minutes a step.
  const settings = { seed: seed % 2 ** 31, chat_template_kwargs: { enable_thinking: false } };
  return { ...(/\btools\b/.test(chatTemplate) ? request : constrain(request)), ...settings };
}

/** The shared code advises on a server, and there is none. */
function reword(failure: ModelFailure, ms: number): ModelFailure {
  if (!failure.message.includes(STAND_IN_HOST)) return failure;
  const message =
    failure.cause === 'timeout'
      ? `The model had not finished its reply after ${formatDuration(ms)}. Resume the run, allow more time, or choose a smaller model.`
      : 'The model wrote a tool call in a form that its own template cannot read, so nothing ran. Try another seed or model.';
  return { ...failure, message };
}

export async function createBrowserModel(
  model: BrowserModel,
  now: () => number,
  withModel: WithModel,
): Promise<ModelPort> {
  const port = await portFor(model, now, (written, signal, send) =>
    withModel(model.id, signal, (loaded) => {
      const request = finishRequest(written, loaded, model.seed);
      const read = request.response_format && createReplyReader();
      return loaded.complete(request, signal, (chunk) => {
        const [choice] = chunk.choices;
        if (read && choice) choice.delta = read(choice.delta.content ?? '');
        send(chunk);
      });
    }),
  );
  return {
    live: true,
    async call(request, controls) {
      const outcome = await port.call(request, controls);
      if (outcome.kind === 'reply') return outcome;
      // No bill can come later, so nothing is held for it.
      return { ...outcome, accepted: false, failure: reword(outcome.failure, outcome.ms) };
    },
  };
}

/** What llama.cpp gets for a request. It is written by the same code as a real call, and then not sent. */
export async function writeRequest(model: BrowserModel, request: ModelRequest, withModel: WithModel) {
  const { signal } = new AbortController();
  const loaded = await withModel(model.id, signal, async (each) => each);
  let sent: ChatRequest | undefined;
  const port = await portFor(
    model,
    () => 0,
    async (written) => {
      sent = finishRequest(written, loaded, model.seed);
    },
  );
  await port.call(request, { signal, timeoutMs: Number.POSITIVE_INFINITY });
  return sent;
}
