import type { LanguageModelMiddleware } from 'ai';
import type { Stop } from '../types';
import { GuardStopError } from './api';
import { withMark } from './edits';
import { isCapTooHigh } from './output-cap';
import {
  type CallPart,
  type Finish,
  type Generated,
  isClaude,
  isClientCall,
  type Model,
  type ReplyPart,
  type Request,
  type StreamPart,
} from './sdk';
import type { OpenTurn, Turn } from './turn';

const NO_USAGE: Finish['usage'] = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** The last step of a run that a guard ended. No model is called for it, and its text is the closing report. */
const finishOnStop = ({ guard, status }: Stop): Finish => ({
  finishReason: { unified: 'other', raw: `reins:${guard ?? status}` },
  usage: NO_USAGE,
});

/** The SDK goes on to its next step only after a reply that ends for its calls. */
const finishWithCalls = (calls: CallPart[], { finishReason, usage }: Finish): Finish => ({
  finishReason: calls.length > 0 ? { ...finishReason, unified: 'tool-calls' } : finishReason,
  usage,
});

const TIMED_OUT: Finish = { finishReason: { unified: 'tool-calls', raw: 'reins:deadline' }, usage: NO_USAGE };

/** Gives a part of a reply the marks by which later requests make the same edits. Calls have theirs already. */
function markPart<Part extends ReplyPart | StreamPart>(part: Part, turn: Turn, model: Model): Part {
  const signed = 'providerMetadata' in part ? part.providerMetadata : undefined;
  if (part.type.startsWith('reasoning')) {
    // The signature fits only the edited history. It moves into the mark, so that the chat also works without the guards.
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

function toStream(parts: AsyncIterator<StreamPart> | Iterator<StreamPart>): ReadableStream<StreamPart> {
  return new ReadableStream({
    async pull(controller) {
      const next = await parts.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: async () => void (await parts.return?.()),
  });
}

/** The error part is for `onError`. The throw makes a result's promises reject with the same error. */
async function* failStream(error: Error): AsyncGenerator<StreamPart> {
  yield { type: 'error', error };
  // A throw drops the parts that are still on their way, so let the error part arrive first.
  await new Promise((resolve) => setTimeout(resolve));
  throw error;
}

/** Text passes at once. Calls are held until the reply is whole and judged, because the SDK runs a call on sight. */
async function* judgeStream(
  stream: ReadableStream<StreamPart>,
  turn: OpenTurn,
  model: Model,
): AsyncGenerator<StreamPart> {
  const reader = stream.getReader();
  const content: ReplyPart[] = [];
  let finish: Extract<StreamPart, { type: 'finish' }> | undefined;
  let isWhole = false;
  let thrown: unknown;
  let reported: unknown;
  let callsAfterTimeout: CallPart[] = [];
  try {
    for (;;) {
      const { done, value: part } = await turn.deadline.race(reader.read());
      if (done) break;
      if (part.type === 'text-delta') content.push({ type: 'text', text: part.delta });
      if (part.type === 'reasoning-delta') content.push({ type: 'reasoning', text: part.delta });
      if (part.type === 'tool-call' || part.type === 'tool-result') content.push(part);
      if (part.type === 'error') reported = part.error;
      if (part.type === 'finish') finish = part;
      else if (!isClientCall(part)) yield markPart(part, turn, model);
    }
    isWhole = !!finish && finish.finishReason.unified !== 'error';
  } catch (error) {
    thrown = error;
  } finally {
    // Also reached when the reader of this stream cancels it.
    reader.cancel().catch(() => {});
    const error = thrown ?? reported ?? 'The stream ended before its reply did.';
    if (!isWhole) callsAfterTimeout = turn.fail(error, content);
  }
  if (finish && isWhole) {
    const calls = await turn.reply(content, finish);
    yield* [...calls, { ...finish, ...finishWithCalls(calls, finish) }];
  } else if (callsAfterTimeout.length > 0) yield* [...callsAfterTimeout, { type: 'finish' as const, ...TIMED_OUT }];
  else if (thrown) throw thrown;
  else if (finish) yield finish;
}

/** Puts every call of the model, the SDK's retries too, through the guards. */
export function createMiddleware(nextTurn: (request: Request, model: Model) => Promise<Turn>): LanguageModelMiddleware {
  return {
    specificationVersion: 'v3',

    async wrapGenerate({ model, params }) {
      const turn = await nextTurn(params, model);
      if (turn.do === 'stop')
        return {
          content: [markPart({ type: 'text', text: turn.answer }, turn, model)],
          warnings: [],
          ...finishOnStop(turn),
        };
      let generated: Generated;
      try {
        generated = await send(turn, (request) => model.doGenerate(request));
      } catch (error) {
        return { content: callsAfterFailure(turn, error), warnings: [], ...TIMED_OUT };
      }
      const calls = await turn.reply(generated.content, generated);
      // Each call keeps its place, which signed reasoning depends on.
      const left = [...calls];
      const inPlace = generated.content.map(
        (part) => (isClientCall(part) && left.shift()) || markPart(part, turn, model),
      );
      return { ...generated, ...finishWithCalls(calls, generated), content: [...inPlace, ...left] };
    },

    async wrapStream({ model, params }) {
      const turn = await nextTurn(params, model).catch((error) => {
        if (error instanceof GuardStopError) return error;
        throw error;
      });
      if (turn instanceof GuardStopError) return { stream: toStream(failStream(turn)) };
      const only = (...parts: StreamPart[]) => ({ stream: toStream(parts.values()) });
      if (turn.do === 'stop') {
        const id = 'reins-report';
        return only(
          markPart({ type: 'text-start', id }, turn, model),
          { type: 'text-delta', id, delta: turn.answer },
          { type: 'text-end', id },
          { type: 'finish', ...finishOnStop(turn) },
        );
      }
      try {
        const streamed = await send(turn, (request) => model.doStream(request));
        return { ...streamed, stream: toStream(judgeStream(streamed.stream, turn, model)) };
      } catch (error) {
        return only(...callsAfterFailure(turn, error), { type: 'finish', ...TIMED_OUT });
      }
    },
  };
}
