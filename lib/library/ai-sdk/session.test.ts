import { setTimeout as sleep } from 'node:timers/promises';
import { APICallError, generateText, hasToolCall, Output, pruneMessages, ToolLoopAgent, tool } from 'ai';
import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { GuardStopError, guard } from './index';
import { call, LOOPS, modelOf, playIn, prompt, say, toolsOf, traits } from './testing/loops';

const never = () => new Promise(() => {});
const failure = (statusCode) =>
  new APICallError({
    message: 'No.',
    url: '',
    requestBodyValues: {},
    statusCode,
    responseHeaders: { 'retry-after-ms': '30' },
  });

/** The error of a run, whether it is thrown or comes in its stream. */
async function errorOf(start) {
  try {
    for await (const part of (await start()).fullStream ?? []) if (part.type === 'error') return part.error;
  } catch (error) {
    return error;
  }
}

describe.each(LOOPS)('%s', (_name, loop) => {
  function guarded(script, options) {
    const { model, requests } = modelOf(script);
    const onEnd = vi.fn();
    const run = guard({ model, tools: toolsOf(), traits, onEnd, ...options });
    return { requests, ends: () => onEnd.mock.calls.flat(), start: (more) => loop({ ...run.settings, ...more }) };
  }

  test.each([
    [{ output: Output.object({ schema: z.object({ status: z.string() }) }) }],
    [{ toolChoice: 'required' }],
    [{ toolChoice: { type: 'tool', toolName: 'get_order' } }],
  ])('where a report cannot be the last step, a stop is an error that carries it (%#)', async (settings) => {
    const { start, ends } = guarded(() => [call('get_order')], { guards: { 'max-steps': { limit: 1 } } });
    const error = await errorOf(() => start(settings));
    expect(error).toBeInstanceOf(GuardStopError);
    expect(error).toMatchObject({ guard: 'max-steps', report: expect.stringMatching(/^Known: get_order/) });
    expect(error.message).toContain('max-steps');
    expect(ends()).toEqual([error.result]);
  });

  test.each([0, 1])('and the awaited output fails with that error, after %s steps', async (steps) => {
    const guards = steps ? { 'max-steps': { limit: 1 } } : { budget: { usd: 0 } };
    const { start } = guarded(() => [call('get_order')], { guards });
    const output = Output.object({ schema: z.object({}) });
    await expect((async () => (await start({ output })).output)()).rejects.toBeInstanceOf(GuardStopError);
  });

  test.each([
    ['deadline', never, { type: 'tool', toolName: 'get_order' }, { deadline: { seconds: 0.02 } }],
    ['verify-answer', () => [say('I have refunded it.')], 'none', {}],
  ])('%s is named where the SDK cannot be made to go on', async (name, script, toolChoice, guards) => {
    expect(await errorOf(() => guarded(script, { guards }).start({ toolChoice }))).toMatchObject({ guard: name });
  });

  test("the program's stopWhen ends the run, with the last call in its result", async () => {
    const { ends, requests } = await playIn(loop, (turn) => [call(turn ? 'refund' : 'get_order')], {
      approve: () => true,
      stopWhen: [hasToolCall('refund')],
    });
    expect(requests).toHaveLength(2);
    expect(ends).toMatchObject([{ status: 'stopped', stoppedBy: null, toolCalls: 2, effects: [{ tool: 'refund' }] }]);
  });

  test.each(['model', 'tool'])('an abort while the %s works ends the run once', async (who) => {
    const controller = new AbortController();
    const hang = async () => {
      await sleep(1);
      controller.abort();
      throw controller.signal.reason;
    };
    const { start, ends } = guarded(who === 'model' ? hang : () => [call('get_order')], { tools: toolsOf(hang) });
    await errorOf(() => start({ abortSignal: controller.signal }));
    expect(ends()).toMatchObject([{ status: 'cancelled', toolCalls: Number(who === 'tool') }]);
    expect(ends()[0].heldUsd > 0).toBe(who === 'model');
  });

  test('so does an error that the SDK does not retry, and a tool that the program runs itself', async () => {
    const failing = guarded(() => Promise.reject(failure(401)));
    await errorOf(failing.start);
    expect(failing.ends()).toMatchObject([{ status: 'failed', reason: 'No.' }]);
    const tools = { ...toolsOf(), confirm: tool({ inputSchema: z.object({}) }) };
    const { ends } = await playIn(loop, () => [call('confirm'), call('get_order')], { tools, onWarning() {} });
    expect(ends).toMatchObject([{ status: 'needs-input', toolCalls: 1 }]);
  });

  test.each(['the first request', 'a retry', 'a question', 'a tool', 'the closing step', 'the end'])(
    'another chat that comes during %s gets the error, and the run is not disturbed',
    async (moment) => {
      const errors = [];
      const chats = [[prompt], ['Hi', 'Hello', 'What is new?'], [prompt, 'Hello', 'And?']].map((texts) =>
        texts.map((content, index) => ({ role: index % 2 ? 'assistant' : 'user', content })),
      );
      async function intrude(now) {
        if (now === moment)
          errors.push(...(await Promise.all(chats.map((messages) => errorOf(() => start({ messages }))))));
        return true;
      }
      async function script(turn) {
        if (turn) return [call('refund'), call('get_order')];
        await intrude('the first request');
        setTimeout(intrude, 1, 'a retry');
        throw failure(429);
      }
      const { start, ends, requests } = guarded(script, {
        tools: toolsOf(() => intrude('a tool')),
        approve: () => intrude('a question'),
        stopWhen: async () => !(await intrude('the closing step')),
        guards: { 'max-steps': { limit: 1 } },
      });
      expect(await (await start()).text).toMatch(/^Known:/);
      await intrude('the end');
      await vi.waitFor(() => expect(errors).toHaveLength(3));
      for (const error of errors) expect(error.message).toContain('for one run');
      expect([requests.length, ends().length]).toEqual([2, 1]);
    },
  );

  test.each([
    ['keeps only the latest turn', (messages) => [messages[0], ...messages.slice(1).slice(-2)]],
    ['drops the calls', (messages) => pruneMessages({ messages, toolCalls: 'all' })],
  ])('a prepareStep that %s is no other chat', async (_what, prune) => {
    const script = (turn) => (turn < 3 ? [say('Looking.'), call('get_order', { id: `A-${turn}` })] : [say('Held.')]);
    const { text } = await playIn(loop, script, {
      call: { prepareStep: ({ messages }) => ({ messages: prune(messages) }) },
    });
    expect(text).toBe('Held.');
  });
});

test("an agent's own stopWhen is kept", async () => {
  const { model, requests } = modelOf(() => [call('get_order')]);
  const tools = toolsOf();
  const prepareCall = (each) => ({ ...each, ...guard({ model, tools, traits, stopWhen: each.stopWhen }).settings });
  await new ToolLoopAgent({ model, tools, stopWhen: hasToolCall('get_order'), prepareCall }).generate({ prompt });
  expect(requests).toHaveLength(1);
});

test('a stopWhen beside the settings still has its last call in the result', async () => {
  const onWarning = vi.fn();
  const { model } = modelOf((turn) => [call(turn ? 'refund' : 'get_order')]);
  const run = guard({ model, tools: toolsOf(), traits, approve: () => true, onEnd() {}, onWarning });
  await generateText({ ...run.settings, stopWhen: hasToolCall('refund'), prompt });
  expect(run.result().effects).toHaveLength(1);
  expect(onWarning).toHaveBeenCalledWith(expect.stringContaining('Give your stopWhen to guard()'));
});
