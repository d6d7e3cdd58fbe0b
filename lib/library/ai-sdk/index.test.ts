import { APICallError, generateText, tool } from 'ai';
import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { guard } from './index';
import { call, LOOPS, modelOf, playIn, prompt, say, textsIn, toolsOf, traits } from './testing/loops';

describe.each(LOOPS)('%s', (_name, loop) => {
  const play = (script, options) => playIn(loop, script, options);

  test('a healthy run is left alone, and priced', async () => {
    const onEnd = vi.fn();
    const { text, result, requests } = await play((turn) => [turn ? say('It is held.') : call('get_order')], { onEnd });
    expect(text).toBe('It is held.');
    expect(result).toMatchObject({ status: 'answered', steps: 2, toolCalls: 1, costUsd: 0.0012, fired: [] });
    expect(requests[1].tools.map(({ name }) => name)).toEqual(['get_order', 'refund']);
    expect(textsIn(requests[1], 'tool')).toEqual([{ status: 'held' }]);
    expect(onEnd.mock.calls).toEqual([[result]]);
  });

  test('a loop is nudged, the nudge keeps its place, and then it is stopped with a report', async () => {
    const { text, result, requests, steps } = await play(() => [call('get_order')], {
      guards: { repeat: { action: ['nudge', 'note', 'stop'] }, 'no-progress': false },
    });
    expect(result).toMatchObject({ status: 'stopped', stoppedBy: 'repeat', steps: requests.length });
    expect(text).toMatch(/^Known: get_order.*held/);
    expect(steps.at(-1).rawFinishReason).toBe('reins:repeat');
    const nudgeIn = (request) => request.prompt.findIndex(({ content }) => content[0].text?.startsWith('[Guardrail]'));
    expect(requests.slice(2, 5).map(nudgeIn)).toEqual([-1, 7, 7]);
  });

  test('the output cap is lowered, so the budget holds', async () => {
    const { result, requests } = await play((turn) => [call('get_order', { id: `A-${turn}` })], {
      guards: { budget: { usd: 0.3 } },
      outputOf: ({ maxOutputTokens }) => maxOutputTokens ?? 16_384,
    });
    expect(requests[0].maxOutputTokens).toBeUndefined();
    expect(requests[1].maxOutputTokens).toBeLessThan(16_384);
    expect(result.stoppedBy).toBe('budget');
    expect(result.costUsd).toBeLessThanOrEqual(0.3);
  });

  test('a budget that cannot pay for the first call sends nothing', async () => {
    const { requests, result } = await play(() => [say('Hello.')], { guards: { budget: { usd: 0 } } });
    expect([requests, result.stoppedBy]).toEqual([[], 'budget']);
  });

  test.each([
    [undefined, 'Not run: the user denied this call.'],
    [async () => 'Too much.', 'Not run: the user denied this call. Reason: Too much.'],
    [async ({ call }) => call.arguments.id === 'A-17', 'Refunded.'],
  ])('a gated call runs only on a yes (%#)', async (approve, told) => {
    const { tools, requests } = await play((turn) => [turn ? say('That is all.') : call('refund')], { approve });
    expect(tools.refund.execute).toHaveBeenCalledTimes(told === 'Refunded.' ? 1 : 0);
    expect(textsIn(requests[1], 'tool')).toEqual([told]);
  });

  test('blocked calls do not run, and the model is told why', async () => {
    const calls = [call('get_order'), call('get_order', { id: 'B-1' }), call('get_ordr'), call('get_order', {})];
    const { tools, requests } = await play((turn) => (turn ? [say('It is held.')] : calls), {
      guards: { 'allow-list': { rules: [{ tool: 'get_order', argument: 'id', allow: ['A-*'] }] } },
    });
    expect(tools.get_order.execute.mock.calls.map(([input]) => input)).toEqual([{ id: 'A-17' }]);
    expect(textsIn(requests[1], 'tool').filter((text) => /^Not run: /.test(text))).toHaveLength(3);
  });

  test('a long result is cut for the model on every later turn, and whole for the program', async () => {
    const long = 'parcel '.repeat(2000);
    const { requests, steps } = await play((turn) => [turn < 2 ? call('get_order') : say('It is held.')], {
      tools: toolsOf(vi.fn(() => 'short').mockReturnValueOnce(long)),
      guards: { truncate: { tokens: 100 } },
    });
    expect(textsIn(requests[2], 'tool')).toEqual([expect.stringContaining('[Cut: '), 'short']);
    expect(steps[0].toolResults[0].output).toBe(long);
  });

  test('an answer that claims what was never done is sent back', async () => {
    const claim = 'I have refunded order A-17.';
    const { text, requests } = await play((turn) => [say(turn ? 'I could not do it.' : claim)]);
    expect(text).toBe('I could not do it.');
    expect(requests[1].prompt.map(({ role }) => role)).toEqual(['user', 'assistant', 'user']);
    expect(textsIn(requests[1], 'user')[1]).toContain('Your answer was not accepted');
    const stubborn = await play(() => [say(claim)]);
    expect([stubborn.result.stoppedBy, stubborn.text]).toEqual(['verify-answer', expect.stringContaining('Missing:')]);
  });

  test.each([
    ['tool', () => [call('get_order')], { toolSeconds: 0.02 }],
    ['model', () => new Promise(() => {}), { seconds: 0.02 }],
  ])('a %s that hangs is given up', async (_what, script, deadline) => {
    const { result } = await play(script, { tools: toolsOf(() => new Promise(() => {})), guards: { deadline } });
    expect(result.stoppedBy).toBe('deadline');
  });

  test("the SDK's retry of a refused request goes through the guards, and costs nothing", async () => {
    const responseHeaders = { 'retry-after-ms': '1' };
    const busy = new APICallError({
      message: 'Busy',
      url: '',
      requestBodyValues: {},
      statusCode: 429,
      responseHeaders,
    });
    const { result } = await play((turn) => (turn ? [say('Hello.')] : Promise.reject(busy)));
    expect(result).toMatchObject({ status: 'answered', steps: 1, costUsd: 0.0006 });
  });

  const withCode = (message, code) => Object.assign(new Error(message), { code });

  test.each([
    [new TypeError('fetch failed'), 1],
    [new TypeError('Failed to fetch'), 1],
    [new Error('socket hang up'), 1],
    [new DOMException('Stopped.', 'AbortError'), 1],
    [new Error('This operation was aborted'), 1],
    [withCode('Could not refund.', 'EPIPE'), 1],
    [new Error('Could not refund.', { cause: new Error('No reply.', { cause: { code: 'ECONNRESET' } }) }), 1],
    [new TypeError('fetch failed', { cause: withCode('', 'ECONNREFUSED') }), 2],
    [new Error('Failed to fetch the order.'), 2],
    [new Error('Card declined.', { cause: new Error('No funds.') }), 2],
  ])('a write that threw is retried unasked only if it surely did nothing: %s (%#)', async (error, runs) => {
    const tools = { send: { ...toolsOf().refund, execute: vi.fn(() => Promise.reject(error)) } };
    await play((turn) => [turn < 2 ? call('send') : say('I could not do it.')], { tools });
    expect(tools.send.execute).toHaveBeenCalledTimes(runs);
  });

  test('a tool that streams its progress still does', async () => {
    const tools = toolsOf(async function* () {
      yield* ['looking', 'held'];
    });
    const { requests } = await play((turn) => [turn ? say('It is held.') : call('get_order')], { tools });
    expect(textsIn(requests[1], 'tool')).toEqual(['held']);
  });
});

test('a model or tools that go round the settings are an error, and no tool runs', async () => {
  const { model, requests } = modelOf(() => [call('refund')]);
  const tools = toolsOf();
  const run = (own) => generateText({ ...guard({ model, tools, traits }).settings, ...own, prompt });
  await expect(run({ tools })).rejects.toThrow('Give get_order and refund to guard()');
  await expect(run({ prepareStep: () => ({ model }) })).rejects.toThrow('not the one in the settings');
  expect(requests).toHaveLength(1);
  expect(tools.refund.execute).not.toHaveBeenCalled();
});

test('a tool that cannot be gated, and a trait of no tool, are named', async () => {
  const onWarning = vi.fn();
  const tools = { confirm: tool({ inputSchema: z.object({}) }) };
  const { settings } = guard({ model: modelOf(() => []).model, tools, traits: { confrim: 'modify' }, onWarning });
  expect(onWarning).toHaveBeenCalledWith(expect.stringContaining('No guard can hold back confirm'));
  await expect(generateText({ ...settings, prompt })).rejects.toThrow('no tool named confrim');
});

test('a model is priced by the host that serves it', async () => {
  const { model } = modelOf(() => [say('Hello.')], undefined, 'openai/gpt-oss-120b');
  const run = guard({ model: Object.assign(model, { provider: 'groq.chat' }), tools: {} });
  await generateText({ ...run.settings, prompt: 'Say hello.' });
  expect(run.result().costUsd).toBeCloseTo((200 * 0.15 + 10 * 0.6) / 1e6, 9);
});
