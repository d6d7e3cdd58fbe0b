import { expect, test } from 'vitest';
import { createFirstSight } from './memory';
import { tokensIn } from './tokens';

test('words, numbers, ids and Chinese characters are tokens', () => {
  expect([...tokensIn('Café A-17: 2.5 kg.\n退款 snake_case').values()]).toEqual([
    'café',
    'a-17',
    '2.5',
    'kg',
    '退',
    '款',
    'snake_case',
  ]);
});

test('a memory forgets only what is long past', () => {
  const isNew = createFirstSight();
  for (let hash = 1; hash <= 100_000; hash++) isNew(hash);
  expect([91_000, 1].map(isNew)).toEqual([false, true]);
});
