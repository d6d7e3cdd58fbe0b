import { expect, test } from 'vitest';
import { LIMITS } from '../../core/limits';
import { createQuestions } from './question';

test.each([
  ['ids', (index) => ({ id: `A-${index}` })],
  ['commands', (index) => ({ sql: `SELECT * FROM orders WHERE id = ${index};` })],
])('no two %s of the longest run pass for the same call', (_kind, argumentsAt) => {
  const { keyOf } = createQuestions(() => false);
  const keys = Array.from({ length: LIMITS.steps }, (_, call) =>
    keyOf({ call, tool: 'get_order', arguments: argumentsAt(call) }),
  );
  expect(new Set(keys).size).toBe(LIMITS.steps);
});
