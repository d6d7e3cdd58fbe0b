import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lastSeen, noSightings, see } from './memory';
import { withoutStutter } from './noise';
import { looseHashOf, tokensOf } from './tokens';

test('words, numbers, ids and Chinese characters are tokens', () => {
  expect(tokensOf('Café A-17: 2.5 kg.\n退款 snake_case')).toEqual([
    'café',
    'a-17',
    '2.5',
    'kg',
    '退',
    '款',
    'snake_case',
  ]);
});

test.each([
  ['A-1042', 'a 1042', true],
  ['退款，政策', '退款政策', true],
  ['ＡＢ１', 'ab1', true],
  ['1.5', '15', false],
  ['-3', '3', false],
  ['*', '.', false],
])('"%s" and "%s" are one spelling: %s', (one, other, isSame) => {
  expect(looseHashOf(one) === looseHashOf(other)).toBe(isSame);
});

test.each([
  ['Copy of Copy of Copy of Copy of Plan', 'Copy of Copy of Plan'],
  ['转发：转发：转发：请假', '转发：转发：请假'],
  ['on the lorry and on the dock', 'on the lorry and on the dock'],
])('"%s" reads as "%s"', (text, plain) => {
  expect(withoutStutter(text)).toBe(plain);
});

test('sightings agree with a map', () => {
  const agrees = fc.property(
    fc.array(fc.integer({ min: -200, max: 200 }), { maxLength: 400, size: 'max' }),
    (hashes) => {
      const [sightings, map] = [noSightings(), new Map()];
      hashes.forEach((hash, index) => {
        expect(see(sightings, hash * 64, index + 1)).toBe(map.get(hash) ?? 0);
        map.set(hash, index + 1);
      });
    },
  );
  fc.assert(agrees, { seed: 1, numRuns: 20 });
});

test('sightings forget only what is long past', () => {
  const sightings = noSightings();
  for (let hash = 1; hash <= 100_000; hash++) see(sightings, Math.imul(hash, 7919), hash);
  expect([1, 91_000].map((hash) => lastSeen(sightings, Math.imul(hash, 7919)))).toEqual([0, 91_000]);
});
