import { expect, test } from 'vitest';
import { createPolicy, enforces } from './policy';

/** Findings as `[step, key, more]`, about a proposed call unless `more` has a `type`. */
test.each([
  ['one rung a step, and the last repeats', ['nudge', 'block'], [[1], [2], [3]], ['nudge', 'block', 'block']],
  ['no climb and no second nudge within a step', ['nudge', 'stop'], [[1], [1], [2]], ['nudge', undefined, 'stop']],
  ['every call of a step is blocked', ['block', 'stop'], [[1], [1]], ['block', 'block']],
  [
    'each condition has its own ladder',
    ['nudge', 'stop'],
    [
      [1, 'a'],
      [2, 'b'],
      [3, 'a'],
    ],
    ['nudge', 'nudge', 'stop'],
  ],
  [
    'a note, once until its condition clears',
    'note',
    [
      [1, 'a'],
      [2, 'a'],
      [3, 'b'],
    ],
    ['note', undefined, 'note'],
  ],
  ['a note as the first rung', ['note', 'stop'], [[1], [1], [2]], ['note', undefined, 'stop']],
  ['a call that has run cannot be blocked', 'block', [[1, 'a', { type: 'call-finished' }]], ['nudge']],
  [
    'a warning is said once, and climbs nothing',
    ['nudge', 'stop'],
    [
      [1, 'a', { warning: 'note' }],
      [2, 'a', { warning: 'note' }],
      [3, 'a'],
    ],
    ['note', undefined, 'nudge'],
  ],
  [
    'tries that are left keep off the last rung',
    ['note', 'nudge', 'stop'],
    [1, 2, 3, 4].map((step) => [step, 'a', { final: step === 4 }]),
    ['note', 'nudge', 'nudge', 'stop'],
  ],
  ['a ladder of one rung does not wait for tries', 'stop', [[1, 'a', { final: false }]], ['stop']],
])('%s', (_name, ladder, findings, actions) => {
  const policy = createPolicy(ladder);
  const act = ([step, key = 'a', { type = 'call-proposed', ...more } = {}]) => policy({ key, ...more }, { type, step });
  expect(findings.map(act)).toEqual(actions);
});

test('only a ladder that can hold a run back enforces', () => {
  expect(['note', ['note', 'nudge'], 'ask', ['nudge', 'stop']].map(enforces)).toEqual([false, false, true, true]);
});
