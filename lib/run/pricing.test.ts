import { expect, test } from 'vitest';
import { checkScenario } from '../scenario/scenario';
import { dropOldPrice, requirePrice, resolvePrice, undercuts } from './pricing';

const scenarioWith = (model, guards) => checkScenario({ task: 'x', model, guards }).scenario;
const UNKNOWN = { pricedAs: 'no-such-model' };

test("the scenario's price outranks the table, and an unknown one is not zero", async () => {
  expect(await resolvePrice(scenarioWith({}))).toMatchObject({ input: 2.5, output: 10 });
  expect(await resolvePrice(scenarioWith({ price: { input: 0, output: 0 } }))).toEqual({ input: 0, output: 0 });
  expect(await resolvePrice(scenarioWith(UNKNOWN))).toBeNull();
});

test.each([
  ['a dearer model', 0.15, { id: 'gpt-4o' }, 2.5],
  ['a cheaper model', 9, { id: 'gpt-4o' }, 2.5],
  ['a model with no known price', 9, { id: 'other' }, 9],
  ['a model with no known price, after a free one', 0, { id: 'other' }, undefined],
  ['the same model', 0, { temperature: 1 }, 0],
])('the price after a change to %s', async (_name, rate, change, input) => {
  const model = { provider: 'openai', id: 'tuned', price: { input: rate, output: rate } };
  const after = checkScenario({ task: 'x', model: { ...model, ...change } });
  expect((await resolvePrice((await dropOldPrice(scenarioWith(model), after)).scenario))?.input).toBe(input);
});

test('a budget needs a price', () => {
  expect(() => requirePrice(scenarioWith(UNKNOWN), null)).toThrow('No price is known for "no-such-model"');
  expect(() => requirePrice(scenarioWith(UNKNOWN, { budget: false }), null)).not.toThrow();
});

test.each([
  [{ input: 1, output: 2 }, false],
  [{ input: 1, output: 2, cacheRead: 0.1 }, false],
  [{ input: 1, output: 2, cacheWrite: 1.25 }, true],
  [{ input: 1, output: 2, tiers: [{ above: 200_000, input: 2, output: 2 }] }, true],
])('rates of 1 and 2 against %j', (listed, lower) => expect(undercuts({ input: 1, output: 2 }, listed)).toBe(lower));
