import { setTimeout as sleep } from 'node:timers/promises';
import { APICallError, generateText, hasToolCall, Output, pruneMessages, streamText, ToolLoopAgent, tool } from 'ai';
import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { GuardStopError, guard } from './index';
import { call, IS_SEVEN, LOOPS, modelOf, playIn, prompt, say, toolsOf, traits } from './testing/loops';

const generate = (settings) => generateText({ prompt, ...settings });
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
    const { start, ends } = guarded(() => [call('get_order')], {
      guards: { 'max-steps': { limit: 1 } },
      stopWhen: () => false,
    });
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

  describe.each(['required', { type: 'tool', toolName: 'refund' }])('with toolChoice %j', (toolChoice) => {
    const script = (turn, request) => [
      request.toolChoice.type === 'auto' ? say('That is all.') : call('refund', { id: `A-${turn}` }),
    ];
    const play = (more, options) => playIn(loop, script, { approve: () => true, call: more, ...options });

    test('the forced call is made once', async () => {
      const { tools, ends } = await play({ toolChoice });
      expect(tools.refund.execute).toHaveBeenCalledOnce();
      expect(ends).toMatchObject([
        { status: 'stopped', stoppedBy: null, reason: expect.stringContaining('toolChoice') },
      ]);
    });

    test("the program's stopWhen decides how often", async () => {
      const { tools } = await play({ toolChoice }, { stopWhen: ({ steps }) => steps.length === 3 });
      expect(tools.refund.execute).toHaveBeenCalledTimes(3);
    });

    test('for the first step only, the run goes on to its answer', async () => {
      const { text } = await play({ prepareStep: ({ stepNumber }) => (stepNumber ? {} : { toolChoice }) });
      expect(text).toBe('That is all.');
    });
  });

  test('required calls go on until the tool that ends the loop', async () => {
    const tools = { ...toolsOf(), answer: tool({ inputSchema: z.object({}) }) };
    const script = (turn) => [call(turn ? 'answer' : 'get_order')];
    const { requests } = await playIn(loop, script, { tools, call: { toolChoice: 'required' }, onWarning() {} });
    expect(requests).toHaveLength(2);
  });

  test("the program's stopWhen ends the run, with the last call in its result", async () => {
    const { ends, requests } = await playIn(loop, (turn) => [call(turn ? 'refund' : 'get_order')], {
      approve: () => true,
      stopWhen: [hasToolCall('refund')],
    });
    expect(requests).toHaveLength(2);
    expect(ends).toMatchObject([{ status: 'stopped', stoppedBy: null, toolCalls: 2, effects: [{ tool: 'refund' }] }]);
  });

  test('so does a stopWhen beside the settings, and only that run', async () => {
    const script = (turn) => [call(turn ? 'refund' : 'get_order')];
    const [first, other] = [guarded(script, { approve: () => true }), guarded(script, { approve: never })];
    void errorOf(other.start);
    await errorOf(() => first.start({ stopWhen: hasToolCall('refund') }));
    expect(first.ends()).toMatchObject([{ status: 'stopped', stoppedBy: null, effects: [{ tool: 'refund' }] }]);
    expect(other.ends()).toEqual([]);
  });

  test.each([0, 1, undefined])('the last try of a failing model ends the run (maxRetries %s)', async (maxRetries) => {
    const { start, ends, requests } = guarded((turn) => (turn ? Promise.reject(failure(429)) : [call('get_order')]));
    await errorOf(() => start({ maxRetries }));
    expect(requests).toHaveLength(2 + (maxRetries ?? 2));
    expect(ends()).toMatchObject([{ status: 'failed', reason: 'No.', toolCalls: 1 }]);
  });

  test('retries are counted for each step apart', async () => {
    const script = (turn) =>
      turn % 2 ? [turn < 3 ? call('get_order') : say('It is held.')] : Promise.reject(failure(429));
    const { ends } = await playIn(loop, script, { call: { maxRetries: 1 } });
    expect(ends).toMatchObject([{ status: 'answered' }]);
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

test('an error in mid-stream ends the run, though a new request could work', async () => {
  const onEnd = vi.fn();
  const { model } = modelOf(() =>
    Object.assign([say('It is'), { type: 'error', error: failure(529) }], { finish: 'error' }),
  );
  await streamText({ ...guard({ model, onEnd }).settings, prompt, onError() {} }).consumeStream();
  expect(onEnd.mock.calls.flat()).toMatchObject([{ status: 'failed' }]);
});

test.runIf(IS_SEVEN)('a pause for toolApproval ends the run as waiting', async () => {
  const toolApproval = { get_order: 'user-approval' };
  const { ends } = await playIn(generate, () => [call('get_order')], { call: { toolApproval } });
  expect(ends).toMatchObject([{ status: 'needs-input', toolCalls: 0 }]);
});
