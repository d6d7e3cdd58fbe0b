import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { onTestFinished, vi } from 'vitest';
import { waitKey } from '../../engine/wait-key';
import { readLimitsFile } from '../../scenario/guards-file';
import { startProxyTo } from './start';
import { type Script, startUpstream } from './upstream';

export const KEY = 'sk-test-7Hq2Lw9Zx4Vb8Nm1Rt6Y';
export const APIS = ['chat', 'responses', 'messages'] as const;
export const EVERY_WAY = APIS.flatMap((api) => [false, true].map((stream) => ({ api, stream })));

const TOOLS = ['get_order', 'refund'];
const schema = { type: 'object', properties: { id: { type: 'string' } } } as const;

/** One model call with the official client. It adds the reply to `history`, and gives each call a way to answer it. */
const TURNS = {
  async chat({ openai }, history, stream, extra) {
    const tools = TOOLS.map((name) => ({ type: 'function', function: { name, parameters: schema } }));
    const request = { model: 'gpt-4o', messages: history, tools, ...extra };
    const { completions } = openai.chat;
    const { choices } = await (stream
      ? completions.stream(request).finalChatCompletion()
      : completions.create(request));
    const { message } = choices[0];
    history.push(message);
    const calls = (message.tool_calls ?? []).map(({ id, function: { name } }) => ({
      name,
      result: (content) => ({ role: 'tool', tool_call_id: id, content }),
    }));
    return { text: message.content, calls };
  },
  async responses({ openai }, history, stream, extra) {
    const tools = TOOLS.map((name) => ({ type: 'function', name, parameters: schema }));
    const request = { model: 'gpt-4o', input: history, tools, ...extra };
    const { output } = await (stream
      ? openai.responses.stream(request).finalResponse()
      : openai.responses.create(request));
    history.push(...output);
    const calls = output
      .filter(({ type }) => type === 'function_call')
      .map(({ call_id, name }) => ({
        name,
        result: (text) => ({ type: 'function_call_output', call_id, output: text }),
      }));
    return { text: output[0].content?.[0].text, calls };
  },
  async messages({ anthropic }, history, stream, extra) {
    const tools = TOOLS.map((name) => ({ name, input_schema: schema }));
    const request = { model: 'claude-haiku-4-5', max_tokens: 1000, messages: history, tools, ...extra };
    const { content } = await (stream
      ? anthropic.messages.stream(request).finalMessage()
      : anthropic.messages.create(request));
    history.push({ role: 'assistant', content });
    const calls = content
      .filter(({ type }) => type === 'tool_use')
      .map(({ id, name }) => ({
        name,
        result: (text) => ({ role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: text }] }),
      }));
    return { text: content[0].text, calls };
  },
};

/** A proxy in this process, before a loopback model that follows `script`. */
export async function openProxy(script: Script, { guards = '{}', ...options } = {}) {
  const upstream = await startUpstream(script);
  const [events, warnings, waits] = [[], [], []];
  const proxy = await startProxyTo(upstream.url, {
    limits: readLimitsFile(guards),
    onEvent: ({ number }, event) => events.push({ run: number, ...event }),
    onWait: ({ number }, wait) => waits.push({ run: number, wait }),
    onWarning: (message) => warnings.push(message),
    ...options,
  });
  onTestFinished(() => proxy.close().then(upstream.close));

  // Every setting that a client would otherwise take from the environment is given.
  const openai = new OpenAI({
    baseURL: proxy.addresses.openai,
    apiKey: KEY,
    organization: null,
    project: null,
    maxRetries: 0,
  });
  const anthropic = new Anthropic({ baseURL: proxy.addresses.anthropic, apiKey: KEY, authToken: null, maxRetries: 0 });

  /** An ordinary tool loop. `ran` is the tools that it has run. */
  function agent({ api = 'chat', stream = false, task = 'Where is order A-1?', result = () => 'Not found.' } = {}) {
    const history = [{ role: 'user', content: task }];
    const ran = [];
    async function run(extra = {}) {
      while (ran.length < 30) {
        const { text, calls } = await TURNS[api]({ openai, anthropic }, history, stream, extra);
        if (calls.length === 0) return text;
        for (const call of calls) history.push(call.result(result(ran.push(call.name))));
      }
      throw new Error('Nothing stopped the agent.');
    }
    return { run, history, ran };
  }

  const liveAddress = (route, run) => {
    const { origin, searchParams } = new URL(proxy.page);
    return `${origin}/live/${route}?run=${run}&token=${searchParams.get('token')}`;
  };

  return {
    ...proxy,
    upstream,
    events,
    warnings,
    openai,
    anthropic,
    agent,
    liveAddress,
    eventsOf: (type) => events.filter((event) => event.type === type),
    nextWait: () => vi.waitUntil(() => waits.shift(), { interval: 2, timeout: 5000 }),
    answer: ({ run, wait }, approved) =>
      fetch(liveAddress('answer', run), { method: 'POST', body: JSON.stringify({ wait: waitKey(wait), approved }) }),
    post: (body, init = {}, route = '/chat/completions') =>
      fetch(proxy.addresses.openai + route, {
        method: 'POST',
        body: typeof body === 'string' ? body : JSON.stringify({ model: 'gpt-4o', messages: HELLO, ...body }),
        ...init,
      }),
  };
}

export const HELLO = [{ role: 'user', content: 'Hello.' }];
