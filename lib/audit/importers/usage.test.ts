import { expect, test } from 'vitest';
import { costOf, toUsd } from '../../core/money';
import { readUsage } from './usage';

test.each([
  [1000, 0, 0.0042],
  [0, 1000, 0.00645],
  [400, 600, 0.00555],
])('%i tokens cached for five minutes and %i for an hour cost $%d', (short, long, usd) => {
  const usage = readUsage({
    input_tokens: 100,
    output_tokens: 10,
    cache_creation_input_tokens: short + long,
    cache_creation: { ephemeral_5m_input_tokens: short, ephemeral_1h_input_tokens: long },
  });
  expect(toUsd(costOf(usage, { input: 3, output: 15, cacheWrite: 3.75 }))).toBe(usd);
});

test('a count past all reason is no bill', () => {
  expect(readUsage({ input_tokens: 1e300, output_tokens: 1 })).toBeUndefined();
});
