import { expect, test } from 'vitest';
import { describeChanges } from './describe-changes';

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
    { place: 'guards › repeat', before: 'off', after: 'on' },
    { place: 'guards › budget › usd', before: '1', after: '2' },
    { place: 'tools › shell', before: '{"name":"shell","description":"Runs anything."}', after: undefined },
    { place: 'tools › read › description', before: 'Reads.', after: 'Reads one file.' },
    { place: 'tools › give_up', before: undefined, after: 'attached' },
  ]);
});
