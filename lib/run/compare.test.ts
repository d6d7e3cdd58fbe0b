import { expect, it } from 'vitest';
import { setupChanges } from '../scenario/edits/diff';
import { checkScenario } from '../scenario/scenario';
import { alignRuns } from './compare';
import { excerptChange, mergeChanges } from './fork-changes';

/** Each step is `tool`, `tool input` or `tool input result`. */
const logOf = (steps) =>
  steps.flatMap((text, index) => {
    const [name, input = '{}', result = 'ok'] = text.split(' ');
    const step = index + 1;
    return [
      { type: 'model-replied', purpose: 'step', step, message: { text: '', calls: [{ name, input }] } },
      { type: 'call-finished', step, call: step, outcome: 'ok', text: result },
    ];
  });

const aligned = (left, right) =>
  alignRuns(logOf(left), logOf(right)).map(
    ({ left, right, differs }) => `${left?.step ?? '-'}${right?.step ?? '-'}${differs ?? ''}`,
  );

it.each([
  [
    ['a', 'b'],
    ['a', 'x', 'b'],
    ['11', '-2extra', '23'],
  ],
  [
    ['a', 'x', 'y', 'b'],
    ['a', 'z', 'b'],
    ['11', '22calls', '3-extra', '43'],
  ],
  [['a {"p":1,"q":2}'], ['a {"q":2,"p":1}'], ['11']],
  [[`a {} ${'x'.repeat(900)}1`], [`a {} ${'x'.repeat(900)}2`], ['11results']],
  [[], ['a'], ['-1extra']],
])('aligns case %#', (left, right, expected) => expect(aligned(left, right)).toEqual(expected));

it('pairs long runs that have nothing in common step by step', () => {
  const steps = (name) => Array.from({ length: 10_000 }, (_, index) => `${name}${index}`);
  const pairs = aligned(steps('a'), steps('b'));
  expect([pairs.length, pairs.at(-1)]).toEqual([10_000, '1000010000calls']);
});

it('tells set-ups apart by what decides a run, and knows tools by name', () => {
  const scenario = (input) => checkScenario({ task: 'Go.', ...input }).scenario;
  const before = scenario({ name: 'One', tools: [{ name: 'a' }, { name: 'b' }], guards: { repeat: true } });
  const after = scenario({ name: 'Two', tools: [{ name: 'b', description: 'New.' }], seed: 2 });
  expect(setupChanges(before, after)).toEqual([
    { path: 'seed', before: '1', after: '2' },
    { path: 'tools.a', before: expect.any(String) },
    { path: 'tools.b.description', before: '', after: 'New.' },
  ]);
});

it('merges changes, and drops what was changed back', () => {
  const change = (path, before, after) => ({ path, before, after });
  const changes = [change('a', '1', '2'), change('b', '1', '2'), change('a', '2', '3'), change('b', '2', '1')];
  expect(mergeChanges(changes)).toEqual([change('a', '1', '3')]);
});

it('shows long texts where they differ', () => {
  const { before, after } = excerptChange({
    path: 'system',
    before: `${'x'.repeat(9000)} old`,
    after: `${'x'.repeat(9000)} new`,
  });
  expect([before, after]).toEqual([expect.stringMatching(/^…x+ old$/), expect.stringMatching(/^…x+ new$/)]);
});
