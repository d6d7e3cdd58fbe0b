import type { LanguageModelMiddleware } from 'ai';
import type { Stop } from '../types';
import type { CallPart, Ending, Generated, Request, StreamPart } from './sdk';
import type { OpenTurn } from './session';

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

/** Text passes at once. Calls are held until the reply is whole and judged, because the SDK runs a call on sight. */
async function* judged(stream: ReadableStream<StreamPart>, turn: OpenTurn): AsyncGenerator<StreamPart> {
  const reader = stream.getReader();
  const reply = { text: '', reasoning: '', calls: [] as CallPart[] };
  let finish: Extract<StreamPart, { type: 'finish' }> | undefined;
  let isWhole = false;
  let thrown: unknown;
  let wayOn: CallPart[] = [];
  try {
    for (;;) {
      const { done, value: part } = await turn.deadline.race(reader.read());
      if (done) break;
      if (part.type === 'text-delta') reply.text += part.delta;
      if (part.type === 'reasoning-delta') reply.reasoning += part.delta;
      if (part.type === 'finish') finish = part;
      else if (isOurs(part)) reply.calls.push(part);
      else yield part;
    }
    isWhole = !!finish && finish.finishReason.unified !== 'error';
  } catch (error) {
    thrown = error;
  } finally {
    // Also reached when the reader of this stream cancels it.
    if (!isWhole) wayOn = turn.fail(thrown ?? 'The stream ended before its reply did.');
    reader.cancel().catch(() => {});
  }
  if (finish && isWhole) {
    const calls = await turn.reply({ ...reply, ...finish });
    yield* [...calls, { ...finish, ...goingOn(calls, finish) }];
  } else if (wayOn.length > 0) yield* [...wayOn, { type: 'finish' as const, ...TIMED_OUT }];
  else if (thrown) throw thrown;
  else if (finish) yield finish;
}

/** Puts every call of the model, the SDK's retries too, through the guards. */
export function middlewareOf(nextTurn: (request: Request) => Promise<OpenTurn | Stop>): LanguageModelMiddleware {
  return {
    specificationVersion: 'v3',

    async wrapGenerate({ model, params }) {
      const turn = await nextTurn(params);
      if (turn.do === 'stop')
        return { content: [{ type: 'text', text: turn.answer }], warnings: [], ...endingOf(turn) };
      let generated: Generated;
      try {
        generated = await turn.deadline.race(model.doGenerate(turn.request));
      } catch (error) {
        return { content: callsAfterFailure(turn, error), warnings: [], ...TIMED_OUT };
      }
      const { content, finishReason, usage } = generated;
      const joined = (type: 'text' | 'reasoning') =>
        content.map((part) => (part.type === type ? part.text : '')).join('');
      const reply = { text: joined('text'), reasoning: joined('reasoning'), calls: content.filter(isOurs) };
      const calls = await turn.reply({ ...reply, finishReason, usage });
      // Each call keeps its place, which signed reasoning depends on.
      const left = [...calls];
      const inPlace = content.map((part) => (isOurs(part) && left.shift()) || part);
      return { ...generated, ...goingOn(calls, generated), content: [...inPlace, ...left] };
    },

    async wrapStream({ model, params }) {
      const turn = await nextTurn(params);
      const only = (...parts: StreamPart[]) => ({ stream: streamOf(parts.values()) });
      if (turn.do === 'stop') {
        const id = 'reins-report';
        return only(
          { type: 'text-start', id },
          { type: 'text-delta', id, delta: turn.answer },
          { type: 'text-end', id },
          { type: 'finish', ...endingOf(turn) },
        );
      }
      try {
        const streamed = await turn.deadline.race(model.doStream(turn.request));
        return { ...streamed, stream: streamOf(judged(streamed.stream, turn)) };
      } catch (error) {
        return only(...callsAfterFailure(turn, error), { type: 'finish', ...TIMED_OUT });
      }
    },
  };
}
