import type { LanguageModelMiddleware } from 'ai';
import type { Stop } from '../types';
import { withMark } from './edits';
import type { OpenTurn, Turn } from './open-turn';
import { isCapTooHigh } from './output-cap';
import {
  type CallPart,
  type Ending,
  type Generated,
  isClaude,
  type Model,
  type ProviderPart,
  type Request,
  type StreamPart,
} from './sdk';
import { GuardStopError } from './stop-error';

const NO_USAGE: Ending['usage'] = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** The last step of a run that a guard ended. No model is called for it, and its text is the closing report. */
const endingOf = ({ guard, status }: Stop): Ending => ({
  finishReason: { unified: 'other', raw: `reins:${guard ?? status}` },
  usage: NO_USAGE,
});

/** The SDK goes on to its next step only after a reply that ends for its calls. */
const goingOn = (calls: CallPart[], { finishReason, usage }: Ending): Ending => ({
  finishReason: calls.length > 0 ? { ...finishReason, unified: 'tool-calls' } : finishReason,
  usage,
});

const TIMED_OUT: Ending = { finishReason: { unified: 'tool-calls', raw: 'reins:deadline' }, usage: NO_USAGE };

const isOurs = (part: Generated['content'][number] | StreamPart): part is CallPart =>
  part.type === 'tool-call' && !part.providerExecuted;

const isProviders = (part: Generated['content'][number] | StreamPart): part is ProviderPart =>
  part.type === 'tool-result' || (part.type === 'tool-call' && !!part.providerExecuted);

/** Gives a part of a reply the marks by which later requests make the same edits. Calls have theirs already. */
function marked<Part extends Generated['content'][number] | StreamPart>(part: Part, turn: Turn, model: Model): Part {
  const signed = 'providerMetadata' in part ? part.providerMetadata : undefined;
  if (part.type.startsWith('reasoning')) {
    // Kept from the provider's sight, so that the chat also goes on without the guards.
    const isBound = signed && turn.do === 'go' && turn.followsEdits && isClaude(model);
    return isBound
      ? withMark({ ...part, providerMetadata: {} }, { signed, ...(turn.edits && { edits: turn.edits }) })
      : part;
  }
  // In a stream, the last metadata of a text replaces all that came before.
  const isText = part.type === 'text' || part.type === 'text-start' || (part.type.startsWith('text-') && signed);
  return isText && turn.edits ? withMark(part, { edits: turn.edits }) : part;
}

async function send<Sent>(turn: OpenTurn, call: (request: Request) => PromiseLike<Sent>): Promise<Sent> {
  try {
    return await turn.deadline.race(call(turn.request));
  } catch (error) {
    if (!turn.uncapped || !isCapTooHigh(error)) throw error;
    return turn.deadline.race(call(turn.uncapped));
  }
}

function callsAfterFailure(turn: OpenTurn, error: unknown): CallPart[] {
  const calls = turn.fail(error);
  if (calls.length === 0) throw error;
  return calls;
}

function streamOf(parts: AsyncIterator<StreamPart> | Iterator<StreamPart>): ReadableStream<StreamPart> {
  return new ReadableStream({
    async pull(controller) {
      const next = await parts.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: async () => void (await parts.return?.()),
  });
}

/** The part reaches `onError`. Only a stream that breaks makes the promises of a result fail with this same error. */
async function* failing(error: Error): AsyncGenerator<StreamPart> {
  yield { type: 'error', error };
  // A break drops the parts that are still on their way.
  await new Promise((resolve) => setTimeout(resolve));
  throw error;
}

/** Text passes at once. Calls are held until the reply is whole and judged, because the SDK runs a call on sight. */
async function* judged(stream: ReadableStream<StreamPart>, turn: OpenTurn, model: Model): AsyncGenerator<StreamPart> {
  const reader = stream.getReader();
  const reply = { text: '', reasoning: '', calls: [] as CallPart[], providerParts: [] as ProviderPart[] };
  let finish: Extract<StreamPart, { type: 'finish' }> | undefined;
  let isWhole = false;
  let thrown: unknown;
  let reported: unknown;
  let wayOn: CallPart[] = [];
  try {
    for (;;) {
      const { done, value: part } = await turn.deadline.race(reader.read());
      if (done) break;
      if (part.type === 'text-delta') reply.text += part.delta;
      if (part.type === 'reasoning-delta') reply.reasoning += part.delta;
      if (isProviders(part)) reply.providerParts.push(part);
      if (part.type === 'error') reported = part.error;
      if (part.type === 'finish') finish = part;
      else if (isOurs(part)) reply.calls.push(part);
      else yield marked(part, turn, model);
    }
    isWhole = !!finish && finish.finishReason.unified !== 'error';
  } catch (error) {
    thrown = error;
  } finally {
    // Also reached when the reader of this stream cancels it.
    reader.cancel().catch(() => {});
    const error = thrown ?? reported ?? 'The stream ended before its reply did.';
    if (!isWhole) wayOn = turn.fail(error, reply.reasoning + reply.text);
  }
  if (finish && isWhole) {
    const calls = await turn.reply({ ...reply, ...finish });
    yield* [...calls, { ...finish, ...goingOn(calls, finish) }];
  } else if (wayOn.length > 0) yield* [...wayOn, { type: 'finish' as const, ...TIMED_OUT }];
  else if (thrown) throw thrown;
  else if (finish) yield finish;
}

/** Puts every call of the model, the SDK's retries too, through the guards. */
export function middlewareOf(nextTurn: (request: Request, model: Model) => Promise<Turn>): LanguageModelMiddleware {
  return {
    specificationVersion: 'v3',

    async wrapGenerate({ model, params }) {
      const turn = await nextTurn(params, model);
      if (turn.do === 'stop')
        return { content: [marked({ type: 'text', text: turn.answer }, turn, model)], warnings: [], ...endingOf(turn) };
      let generated: Generated;
      try {
        generated = await send(turn, (request) => model.doGenerate(request));
      } catch (error) {
        return { content: callsAfterFailure(turn, error), warnings: [], ...TIMED_OUT };
      }
      const { content, finishReason, usage } = generated;
      const joined = (type: 'text' | 'reasoning') =>
        content.map((part) => (part.type === type ? part.text : '')).join('');
      const reply = { text: joined('text'), reasoning: joined('reasoning'), calls: content.filter(isOurs) };
      const calls = await turn.reply({ ...reply, providerParts: content.filter(isProviders), finishReason, usage });
      // Each call keeps its place, which signed reasoning depends on.
      const left = [...calls];
      const inPlace = content.map((part) => (isOurs(part) && left.shift()) || marked(part, turn, model));
      return { ...generated, ...goingOn(calls, generated), content: [...inPlace, ...left] };
    },

    async wrapStream({ model, params }) {
      const turn = await nextTurn(params, model).catch((error) => {
        if (error instanceof GuardStopError) return error;
        throw error;
      });
      if (turn instanceof GuardStopError) return { stream: streamOf(failing(turn)) };
      const only = (...parts: StreamPart[]) => ({ stream: streamOf(parts.values()) });
      if (turn.do === 'stop') {
        const id = 'reins-report';
        return only(
          marked({ type: 'text-start', id }, turn, model),
          { type: 'text-delta', id, delta: turn.answer },
          { type: 'text-end', id },
          { type: 'finish', ...endingOf(turn) },
        );
      }
      try {
        const streamed = await send(turn, (request) => model.doStream(request));
        return { ...streamed, stream: streamOf(judged(streamed.stream, turn, model)) };
      } catch (error) {
        return only(...callsAfterFailure(turn, error), { type: 'finish', ...TIMED_OUT });
      }
    },
  };
}
