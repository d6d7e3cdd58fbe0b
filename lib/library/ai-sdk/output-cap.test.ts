import { APICallError } from 'ai';
import { describe, expect, test } from 'vitest';
import { guard } from './index';
import { claudeOf } from './testing/claude';
import { call, IS_SEVEN, LOOPS, playIn, say, toolsOf, traits } from './testing/loops';

const thinking = (budgetTokens) => ({
  providerOptions: { anthropic: { thinking: { type: 'enabled', budgetTokens } } },
});
const failure = (message, more) => new APICallError({ message, url: '', requestBodyValues: {}, ...more });
const price = { input: 2, output: 10 };

describe.each(LOOPS.slice(0, 2))('%s', (_name, loop) => {
  const play = (script, options) => playIn(loop, script, options);

  test.each([
    ['gpt-4o', {}],
    ['gpt-4o-mini', {}],
    ['gemini-2.5-flash', {}],
    ['claude-sonnet-4-5', { guards: { budget: false } }],
    ['my-own', { price: { input: 0.1, output: 0.3 } }],
  ])('%s gets no cap while the budget pays for its longest reply', async (modelId, options) => {
    const { requests, result } = await play(() => [say('Hello.')], { modelId, ...options });
    expect([requests[0].maxOutputTokens, result.fired]).toEqual([undefined, []]);
  });

  test('otherwise the cap is what the budget pays for, which is no news', async () => {
    const { requests, result } = await play(() => [say('Hello.')], { modelId: 'claude-sonnet-4-5' });
    expect(requests[0].maxOutputTokens).toBeGreaterThan(30_000);
    expect(requests[0].maxOutputTokens).toBeLessThan(0.5 / 15e-6);
    expect(result.fired).toEqual([]);
  });

  test('a host that says the cap is over its maximum is asked again without one', async () => {
    const refusal = failure('max_tokens is too large: this model supports at most 8192.', { statusCode: 400 });
    const script = (_turn, { maxOutputTokens }) => (maxOutputTokens > 8192 ? Promise.reject(refusal) : [say('Hello.')]);
    const { text, result } = await play(script, { modelId: 'my-own', price });
    expect([text, result.steps, result.heldUsd]).toEqual(['Hello.', 1, 0]);
  });

  test("a reply that the program's own cap cuts is returned as it is", async () => {
    const cut = Object.assign([say('Once upon a')], { finish: 'length' });
    const { text, steps, requests } = await play(() => cut, { call: { maxOutputTokens: 10 } });
    expect([text, steps[0].finishReason, requests.length]).toEqual(['Once upon a', 'length', 1]);
    expect(requests[0].maxOutputTokens).toBe(10);
  });

  test.each([
    ['the host', 0.5, () => 4000],
    ['the budget', 0.05, ({ maxOutputTokens }) => maxOutputTokens],
  ])('an answer that %s cuts keeps its start, and says that it was cut', async (_who, usd, outputOf) => {
    const script = (turn) => (turn ? [say(' time.')] : Object.assign([say('Once upon a')], { finish: 'length' }));
    const { text, steps } = await play(script, { modelId: 'my-own', price, guards: { budget: { usd } }, outputOf });
    expect([text, steps.map(({ finishReason }) => finishReason)]).toEqual(['Once upon a', ['length']]);
  });

  test('a dropped connection, or a host that sends no usage, does not use up the budget', async () => {
    const dropped = failure('Reset', { isRetryable: true, responseHeaders: { 'retry-after-ms': '1' } });
    const script = (turn) =>
      turn ? [turn < 3 ? call('get_order', { id: `A-${turn}` }) : say('Held.')] : Promise.reject(dropped);
    const { text } = await play(script, { modelId: 'claude-sonnet-4-5', outputOf: () => undefined });
    expect(text).toBe('Held.');
  });

  const withoutUsage = (more) =>
    play((turn) => [turn < 6 ? call('get_order', { id: `A-${turn}` }) : say('All held.')], {
      tools: toolsOf((input) => input),
      modelId: 'my-own',
      price: { input: 10, output: 30 },
      outputOf: () => undefined,
      call: more,
    });

  test('a whole reply without usage holds no whole cap', async () => {
    const { text, result } = await withoutUsage();
    expect([text, result.fired]).toEqual(['All held.', []]);
  });

  test("under the program's own cap it does, and the stop names the remedy", async () => {
    const { text, result } = await withoutUsage({ maxOutputTokens: 8000 });
    expect(result).toMatchObject({ stoppedBy: 'budget', reason: expect.stringContaining('includeUsage') });
    expect(text).toContain('no usage');
  });

  test.each([
    [0.05, thinking(12_000)],
    [0.05, thinking(undefined)],
    [0.05, { ...thinking(12_000), maxOutputTokens: 1000 }],
    [0.015, thinking(12_000)],
    [0.5, { ...thinking(2000), maxOutputTokens: 3000 }],
    ...(IS_SEVEN
      ? [
          [0.05, { reasoning: 'high' }],
          [0.3, { reasoning: 'medium', maxOutputTokens: 500 }],
        ]
      : []),
  ])("Claude's thinking stays inside a budget of $%s: %j", async (usd, settings) => {
    const { model, bodies } = await claudeOf((turn) => ['get_order', { id: `A-${turn}` }], { fillsCap: true });
    const run = guard({
      model,
      tools: toolsOf((input) => input),
      traits,
      guards: { budget: { usd }, 'no-progress': false },
    });
    await (await loop({ ...run.settings, ...settings, onWarning() {} })).text;
    expect(run.result().stoppedBy).toBe('budget');
    expect(run.result().costUsd).toBeLessThanOrEqual(usd);
    expect(run.result().costUsd).toBeGreaterThan(usd / 2);
    expect(bodies[0].thinking?.type === 'enabled').toBe(usd > 0.015);
  });

  test('thinking that fits the budget is left as it is', async () => {
    const { model, bodies } = await claudeOf(() => 'Hello.');
    await (await loop({ ...guard({ model }).settings, ...thinking(12_000), maxOutputTokens: 1000 })).text;
    expect(bodies[0]).toMatchObject({ max_tokens: 13_000, thinking: { budget_tokens: 12_000 } });
  });
});
