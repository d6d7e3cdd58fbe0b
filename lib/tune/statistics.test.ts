import { expect, test } from 'vitest';
import { draw } from '../core/random';
import { allPassRate, compareWithBaseline, holm, signTest, wilson } from './statistics';

test.each([
  [5, 10, 0.2366, 0.7634],
  [0, 10, 0, 0.2775],
  [10, 10, 0.7225, 1],
  [81, 263, 0.2553, 0.3662],
])('the Wilson interval of %i in %i', (passed, total, low, high) => {
  expect(wilson(passed, total)).toEqual({
    rate: passed / total,
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

test.each([
  [0, 0, 1],
  [5, 0, 2 / 32],
  [1, 9, 22 / 1024],
  [4, 4, 1],
  [25_000, 24_500, 0.0249],
])('the sign test of %i against %i', (wins, losses, p) => expect(signTest(wins, losses)).toBeCloseTo(p, 4));

test("Holm's correction keeps the order, and never lowers a later chance", () => {
  expect(holm([0.04, 0.01, 0.03, 0.9])).toEqual([0.09, 0.04, 0.09, 0.9].map((p) => expect.closeTo(p)));
});

const cases = (count, wins, losses) => Array.from({ length: count }, () => ({ wins, losses }));

test.each([
  ['five wins are too few', cases(1, 5, 0), 'could-be-chance', false],
  ['one case with many repeats can show a difference', cases(1, 10, 0), 'better', false],
  ['and can show a loss', cases(1, 1, 12), 'worse', false],
  ['a few cases that agree', [...cases(3, 10, 0), ...cases(17, 0, 0)], 'better', false],
  ['many cases that agree hold for others too', cases(8, 1, 0), 'better', true],
  ['repeats do not outvote cases that disagree', [...cases(7, 100, 0), ...cases(4, 0, 100)], 'could-be-chance', false],
])('%s', (_name, splits, verdict, generalises) => {
  expect(compareWithBaseline([splits])).toMatchObject([{ verdict, generalises }]);
});

test('more variants need more evidence', () => {
  expect(compareWithBaseline([cases(1, 6, 0)])[0].verdict).toBe('better');
  expect(compareWithBaseline([cases(1, 6, 0), cases(1, 0, 0)])[0].verdict).toBe('could-be-chance');
});

test('equal variants whose repeats all go the same way are seldom called different', () => {
  const alarms = Array.from({ length: 1000 }, (_, seed) => {
    const splits = Array.from({ length: 20 }, (_, index) => {
      const [before, after] = ['before', 'after'].map((arm) => draw(seed, arm, index) < 0.5);
      return { wins: after && !before ? 10 : 0, losses: before && !after ? 10 : 0 };
    });
    return compareWithBaseline([splits])[0].verdict !== 'could-be-chance';
  });
  expect(alarms.filter(Boolean).length).toBeLessThanOrEqual(50);
});

test('pass^k is the chance that k tries all pass, over the cases that have that many', () => {
  const cases = [
    { passed: 4, tries: 4 },
    { passed: 2, tries: 4 },
    { passed: 0, tries: 1 },
  ];
  expect([1, 2, 4, 5].map((k) => allPassRate(cases, k))).toEqual([0.5, expect.closeTo((1 + 1 / 6) / 2), 0.5, null]);
});
