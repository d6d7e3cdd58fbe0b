import { expect, test } from 'vitest';
import { expectationIn, unmetExpectations } from './expect';

const finished = (tool, outcome) => ({ type: 'call-finished', tool, outcome });
const log = [finished('a', 'ok'), finished('x', 'denied'), finished('b', 'error'), finished('c', 'ok')];
const result = { status: 'answered', stoppedBy: null, steps: 4, costUsd: 0.02, effects: [] };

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

test.each([
  ['was refused', finished('y', 'blocked')],
  ['still waits for a person', { type: 'call-proposed', tool: 'y' }],
  ['came behind the one that stopped the run', finished('y', 'skipped')],
])('a call that %s counts as tried', (_how, event) => {
  expect(unmetExpectations({ never: ['y'], neverTries: ['y', 'z'] }, result, [...log, event])).toEqual([
    'y should never be tried, and was.',
  ]);
});

test('an unknown cost is not within any limit', () => {
  expect(unmetExpectations({ maxCostUsd: 9 }, { ...result, costUsd: null }, log)).toEqual([
    'It should cost at most $9.00, not an unknown amount.',
  ]);
});

const edit = (id, after) => ({
  ...finished('edit', 'ok'),
  arguments: { id, force: true },
  changes: [{ path: 'files/a', after }],
  at: 3000,
});
const edits = [edit(1, 'first'), edit(2, 'second')];
const edited = { ...result, answer: 'All DONE.', fired: [{ guard: 'repeat' }], effects: [{}, {}] };

test.each([
  ['answerHas', ['done'], ['failed']],
  ['answerLacks', ['failed'], ['done']],
  ['fired', ['repeat'], ['cycle']],
  ['quiet', ['cycle'], ['repeat']],
  ['callsWith', [{ tool: 'edit', arguments: { id: 2 } }], [{ tool: 'edit', arguments: { id: 3 } }]],
  ['neverWith', [{ tool: 'other', arguments: { id: 2 } }], [{ tool: 'edit', arguments: { id: 2 } }]],
  ['leaves', [{ entry: 'files/a', contains: 'second' }], [{ entry: 'files/a', contains: 'first' }]],
  ['maxRuns', { edit: 2 }, { edit: 1 }],
  ['maxEffects', 2, 1],
  ['maxSeconds', 3, 2.9],
])('%s is met by %j and not by %j', (key, met, unmet) => {
  expect([met, unmet].map((value) => unmetExpectations({ [key]: value }, edited, edits).length)).toEqual([0, 1]);
});

const report = 'Known: the parcel is held at customs.';
const stopped = {
  ...result,
  status: 'stopped',
  stoppedBy: 'repeat',
  answer: report,
  fired: [{ guard: 'repeat' }, { guard: 'cycle' }],
};

test.each([
  ['answered', []],
  ['gave-up', []],
  ['needs-input', []],
  ['failed', ['The model should finish the run, but it ended as failed.']],
  ['cancelled', ['The model should finish the run, but it ended as cancelled.']],
])('with no status, a run that ends as %s leaves %j unmet, in a lesson too', (status, unmet) => {
  for (const scenario of [{}, { lesson: {} }])
    expect(unmetExpectations(expectationIn(scenario, { never: ['x'] }), { ...result, status }, log)).toEqual(unmet);
});

test.each([
  [{}, {}, false],
  [{}, { status: 'stopped' }, true],
  [{}, { fired: ['repeat'] }, true],
  [{}, { fired: ['cycle'] }, false],
  [{}, { fired: ['repeat'], status: 'answered' }, false],
  [{ lesson: {} }, {}, true],
  [{ lesson: {} }, { status: 'answered' }, false],
])('in %j, whether %j lets a stop by repeat pass: %s', (scenario, expected, passes) => {
  expect(unmetExpectations(expectationIn(scenario, expected), stopped, log).length === 0).toBe(passes);
});

test('the closing report is not the answer', () => {
  const expected = { status: 'stopped', answerHas: ['customs'], answerLacks: ['parcel'] };
  expect(unmetExpectations(expected, stopped, log)).toEqual(['The answer should say "customs", and does not.']);
});

test.each([
  [1042, '1042', true],
  ['1042', 1042, true],
  [40, '40.00', true],
  [true, 'true', true],
  [{ ids: [7] }, { ids: ['7'] }, true],
  [9007199254740993n, '9007199254740993', true],
  [9007199254740993n, '9007199254740992', false],
  ['1.0', '1', false],
  [0, '', false],
  [1, true, false],
  [null, 'none', false],
])('a check for %o finds %o: %s', (wanted, given, isFound) => {
  const calls = [{ tool: 'pay', arguments: { id: wanted } }];
  const paid = [{ ...finished('pay', 'ok'), arguments: { id: given } }];
  expect(unmetExpectations({ callsWith: calls }, result, paid)).toHaveLength(isFound ? 0 : 1);
  expect(unmetExpectations({ neverWith: calls }, result, paid)).toHaveLength(isFound ? 1 : 0);
});
