import { describe, expect, test } from 'vitest';
import { checkScenario } from '../scenario/scenario';
import { distrustPrice, reviewLive } from './live-review';

const GPT = { provider: 'openai', id: 'gpt-4o' };
const LOCAL = { provider: 'openai-compatible', id: 'my-own', baseUrl: 'http://127.0.0.1:8080/v1' };
const FREE = { input: 0, output: 0 };
const checked = (model, guards) => checkScenario({ task: 'x', model, guards });

describe("a link's price", () => {
  test.each([
    ['free', FREE],
    ['cheap on output alone', { input: 99, output: 1 }],
    ['cheap on cached input alone', { input: 99, output: 99, cacheRead: 0 }],
  ])('is dropped when it is %s', async (_, price) => {
    const { input, scenario } = await distrustPrice(checked({ ...GPT, price }));
    expect(input.model).toEqual(GPT);
    expect(scenario.model.price).toBeUndefined();
  });

  test.each([
    ['higher than the known one', { ...GPT, price: { input: 99, output: 99 } }],
    ['the only one', { ...LOCAL, price: FREE }],
    ["the mock's", { price: FREE }],
  ])('stays when it is %s', async (_, model) =>
    expect((await distrustPrice(checked(model))).input.model).toEqual(model),
  );
});

describe('the review before a live run', () => {
  test('is not needed for the mock', async () => expect(await reviewLive(checked({}).scenario)).toBeUndefined());

  test('names the host, model, budget and price', async () => {
    expect(await reviewLive(checked(LOCAL).scenario)).toMatchObject({
      hosts: ['http://127.0.0.1:8080'],
      model: 'my-own',
      budgetUsd: 0.5,
      price: null,
    });
  });

  test.each([[false], [{ action: 'note' }], [{ action: ['nudge', 'stop'] }]])('shows no cap for %j', async (budget) => {
    expect((await reviewLive(checked(GPT, { budget }).scenario)).budgetUsd).toBeNull();
  });
});
