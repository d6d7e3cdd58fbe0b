import { expect, test } from 'vitest';
import { unmetExpectations } from './expect';

const finished = (tool, outcome) => ({ type: 'call-finished', tool, outcome });
const log = [finished('a', 'ok'), finished('x', 'denied'), finished('b', 'error'), finished('c', 'ok')];
const result = { status: 'answered', steps: 4, costUsd: 0.02, effects: [] };

test.each([
  [{}, []],
  [{ status: ['gave-up', 'answered'], calls: ['a', 'c'], never: ['x'], maxSteps: 4, maxCostUsd: 0.02 }, []],
  [{ status: 'gave-up' }, ['It should end as gave-up, not answered.']],
  [{ calls: ['c', 'a'] }, ['a should run after c, and did not.']],
  [{ calls: ['a', 'a'] }, ['a should run after a, and did not.']],
  [{ calls: ['x'] }, ['x should run, and did not.']],
  [{ never: ['b'] }, ['b should never run, and did.']],
  [
    { maxSteps: 3, maxCostUsd: 0 },
    ['It should take at most 3 steps, not 4 steps.', 'It should cost at most $0.00, not $0.02.'],
  ],
])('%j', (expected, unmet) => expect(unmetExpectations(expected, result, log)).toEqual(unmet));

test('an unknown cost is not within any limit', () => {
  expect(unmetExpectations({ maxCostUsd: 9 }, { ...result, costUsd: null }, log)).toEqual([
    'It should cost at most $9.00, not an unknown amount.',
  ]);
});
