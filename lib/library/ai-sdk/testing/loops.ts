import { generateText, simulateReadableStream, streamText, ToolLoopAgent, tool } from 'ai';
import * as mocks from 'ai/test';
import { expect, vi } from 'vitest';
import * as z from 'zod';
import { guard } from '../index';

export const IS_SEVEN = 'MockLanguageModelV4' in mocks;
const MockModel = IS_SEVEN ? mocks.MockLanguageModelV4 : mocks.MockLanguageModelV3;

export const call = (toolName, input = { id: 'A-17' }) => ({
  type: 'tool-call',
  toolCallId: 'same-id',
  toolName,
  input: JSON.stringify(input),
});
export const say = (text) => ({ type: 'text', text });

/** `script` gives the parts of each reply. Their `finish` is its reason, if set. Every request is kept in `requests`. */
export function modelOf(script, outputOf = () => 10, modelId = 'gpt-4o') {
  const requests = [];
  async function reply(request) {
    const content = await script(requests.push(request) - 1, request);
    const unified = content.finish ?? (content.some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop');
    const usage = { inputTokens: { total: 200 }, outputTokens: { total: outputOf(request) } };
    return { content, finishReason: { unified }, usage, warnings: [] };
  }
  async function doStream(request) {
    const { content, finishReason, usage } = await reply(request);
    const inParts = ({ text: delta }) =>
      ['start', 'delta', 'end'].map((at) => ({ type: `text-${at}`, id: 't', delta }));
    const parts = content.flatMap((part) => (part.type === 'text' ? inParts(part) : part));
    const chunks = [...parts, { type: 'finish', finishReason, usage }];
    return { stream: simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
  }
  return { requests, model: new MockModel({ modelId, doGenerate: reply, doStream }) };
}

export function toolsOf(getOrder = () => ({ status: 'held' })) {
  const inputSchema = z.object({ id: z.string() });
  return {
    get_order: tool({ description: 'Fetch an order.', inputSchema, execute: vi.fn(getOrder) }),
    refund: tool({ description: 'Refund an order.', inputSchema, execute: vi.fn(() => 'Refunded.') }),
  };
}

export const traits = { get_order: 'read-only', refund: 'modify' };
export const prompt = 'Refund order A-17.';
const withPrompt = (settings) => (settings.messages ? settings : { prompt, ...settings });
function inAgent(method, { messages, abortSignal, ...settings }) {
  const agent = new ToolLoopAgent({ model: settings.model, prepareCall: (each) => ({ ...each, ...settings }) });
  return agent[method](withPrompt({ abortSignal, ...(messages && { messages }) }));
}
export const LOOPS = Object.entries({
  generateText: (settings) => generateText(withPrompt(settings)),
  streamText: (settings) => streamText({ onError() {}, ...withPrompt(settings) }),
  'ToolLoopAgent.generate': (settings) => inAgent('generate', settings),
  'ToolLoopAgent.stream': (settings) => inAgent('stream', { onError() {}, ...settings }),
});

/** The messages that a run adds to its chat, as they come back from storage. */
export async function messagesOf(outcome) {
  return JSON.parse(JSON.stringify((await outcome.responseMessages) ?? (await outcome.response).messages));
}

/** Runs a script under the guards. `call` holds more settings for the SDK. */
export async function playIn(loop, script, { tools = toolsOf(), outputOf, modelId, call: more, ...options } = {}) {
  const { model, requests } = modelOf(script, outputOf, modelId);
  const onEnd = vi.fn();
  const known = Object.fromEntries(Object.keys(tools).map((name) => [name, traits[name] ?? 'create']));
  const run = guard({ model, tools, traits: known, onWarning: expect.fail, onEnd, ...options });
  const outcome = await loop({ ...run.settings, ...more });
  const [text, steps] = [await outcome.text, await outcome.steps];
  const ends = onEnd.mock.calls.flat();
  return { text, steps, outcome, requests, tools, ends, run, result: run.result() };
}

export const textsIn = ({ prompt: messages }, role) =>
  messages.flatMap((each) => (each.role === role ? each.content.map((part) => part.text ?? part.output?.value) : []));
