import { onTestFinished } from 'vitest';
import type { AssistantMessage, Message } from '../../../core/messages';
import type { RealModel } from '../../../core/model';
import type { Access } from '../../../core/network/access';
import type { CallControls, Delta, ModelOutcome, ModelRequest } from '../../../core/ports';
import type { RealProvider } from '../../../core/providers';
import { createRealModel } from '../real-model';
import { type FakeOptions, type FakeReply, type FakeScript, sse, startFakeServer } from './fake-server';
import { EVENTS_OF, type Turn } from './streams';

export const KEY = 'sk-Zq7Xw3Kp9Lm2Vb8Nc4Rt6Yh1Jd5';
export const TASK: Message = { role: 'user', text: 'Find order A-1.' };
export const TOOL = {
  name: 'get_order',
  description: 'Fetch one order.',
  parameters: { type: 'object', properties: { id: { type: 'string' } } },
};
const TOOLS = [TOOL];

const MODEL_IDS: Partial<Record<RealProvider, string>> = {
  openai: 'gpt-5',
  anthropic: 'claude-haiku-4-5',
  gemini: 'gemini-3-flash',
};

export const turnOf = (provider: keyof typeof EVENTS_OF, turn: Turn): FakeReply => ({
  body: sse(...EVENTS_OF[provider](turn)),
});

export async function serve(script: FakeScript | FakeReply, options?: FakeOptions) {
  const server = await startFakeServer(typeof script === 'function' ? script : () => script, options);
  onTestFinished(server.close);
  return server;
}

/** A port whose every request, whatever its host, goes to a server of the test's own. */
export async function connect(
  provider: RealProvider,
  script: FakeScript | FakeReply,
  changes: { model?: Partial<RealModel>; access?: Partial<Access> } = {},
) {
  const server = await serve(script);
  const port = await createRealModel(
    { provider, id: MODEL_IDS[provider] ?? 'fake-model', baseUrl: server.url, maxOutputTokens: 4096, ...changes.model },
    { key: KEY, now: () => performance.now(), fetch: server.fetch, ...changes.access },
  );
  const deltas: Delta[] = [];
  const call = (request: Partial<ModelRequest> = {}, controls: Partial<CallControls> = {}) =>
    port.call(
      {
        system: 'Be brief.',
        tools: TOOLS,
        messages: [TASK],
        step: 1,
        purpose: 'step',
        maxOutputTokens: 77,
        inputTokens: 0,
        ...request,
      },
      {
        signal: new AbortController().signal,
        timeoutMs: Number.POSITIVE_INFINITY,
        onDelta: (delta) => deltas.push(delta),
        ...controls,
      },
    );
  return {
    server,
    call,
    streamed: (kind: Delta['kind']) => deltas.map((delta) => (delta.kind === kind ? delta.text : '')).join(''),
    sent: () => server.requests.at(-1)?.body,
  };
}

export function messageIn(outcome: ModelOutcome): AssistantMessage {
  if (outcome.kind !== 'reply') throw new Error(outcome.failure.message);
  return outcome.message;
}

/** The history once a reply's calls have their results, as it would come back from a log. */
export function answered(message: AssistantMessage, before: Message[] = [TASK]): Message[] {
  const results = message.calls.map(({ id, name }) => ({
    role: 'tool',
    callId: id,
    name,
    text: 'shipped',
    isError: false,
  }));
  return JSON.parse(JSON.stringify([...before, message, ...results]));
}
