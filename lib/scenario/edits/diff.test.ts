import { expect, test } from 'vitest';
import { differsBeyondGuards } from './changes';
import { describeChanges } from './diff';

const base = {
  task: 'Go',
  tools: [
    { name: 'shell', description: 'Runs anything.' },
    { name: 'read', description: 'Reads.' },
  ],
  guards: { repeat: false, budget: { usd: 1 } },
};

test('an untouched attempt has no changes', () => {
  expect(describeChanges(base, structuredClone(base))).toEqual([]);
});

test('each change is told once, by name, whatever has moved', () => {
  const attempt = {
    task: 'Go',
    tools: [{ name: 'read', description: 'Reads one file.' }, 'give_up' as const],
    guards: { budget: { usd: 2 }, repeat: true },
  };
  expect(describeChanges(base, attempt)).toEqual([
    { place: 'tools › shell', before: '{"name":"shell","description":"Runs anything."}', after: undefined },
    { place: 'tools › read › description', before: 'Reads.', after: 'Reads one file.' },
    { place: 'tools › give_up', before: undefined, after: 'attached' },
    { place: 'guards › repeat', before: 'off', after: 'on' },
    { place: 'guards › budget › usd', before: '1', after: '2' },
  ]);
});

test('tools that change places are one change', () => {
  expect(describeChanges(base, { ...base, tools: base.tools.toReversed() })).toEqual([
    { place: 'tools', before: 'shell, read', after: 'read, shell' },
  ]);
});

test('an item added at the end of a list is told alone, and one added before others with the whole list', () => {
  const answering = (...results) => ({
    task: 'Go',
    tools: [{ name: 'a', responses: results.map((result) => ({ result })) }],
  });
  const places = (attempt) => describeChanges(answering('x'), attempt).map(({ place }) => place);
  expect(places(answering('x', 'y'))).toEqual(['tools › a › responses › 2']);
  expect(places(answering('y', 'x'))).toEqual(['tools › a › responses']);
});

test('a new case does not outdate a run, and a new prompt does', () => {
  expect(differsBeyondGuards({ task: 'Go.' }, { task: 'Go.', cases: [{}], repeats: 2 })).toBe(false);
  expect(differsBeyondGuards({ task: 'Go.' }, { task: 'Go.', system: 'Be brief.' })).toBe(true);
});
