import { expect, test } from 'vitest';
import { LIMITS } from '../../core/limits';
import { call, fails, playStory, tableOf } from '../testing/story';
import { truncate } from './truncate';

const tokens = (count) => 'abc '.repeat(count);
const read = (count) => call('read', {}, tokens(count));

tableOf(
  truncate,
  [
    { name: 'a result over the limit', steps: [read(101)], fires: ['rewrite at 1'], says: '101 tokens', gauge: 101 },
    { name: 'a long error', steps: [fails('read', {}, tokens(500))], fires: ['rewrite at 1'] },
    { name: 'each of two in a step', steps: [[read(200), read(300)]], fires: ['rewrite at 1', 'rewrite at 1'] },
    { name: 'one too long to count', steps: [read(10_000)], fires: ['rewrite at 1'], says: 'about 10,000' },
    {
      name: 'a note, once until a short result comes',
      options: { tokens: 100, action: 'note' },
      steps: [read(200), read(200), read(1), read(200)],
      fires: ['note at 1', 'note at 4'],
    },
    { name: 'a result at the limit', steps: [read(100)], gauge: 100 },
    { name: 'many short results', steps: [read(90), read(90), read(90)] },
  ],
  { options: { tokens: 100 } },
);

test('a note leaves the result whole', async () => {
  const { requests } = await playStory(truncate, { options: { tokens: 100, action: 'note' }, steps: [read(200)] });
  expect(requests[1].messages.at(-1).text).toBe(tokens(200));
});

test.each([50, 51, 52, 53])('never splits a character, at %i tokens', async (limit) => {
  const { requests } = await playStory(truncate, {
    options: { tokens: limit },
    steps: [call('read', {}, '👩'.repeat(999))],
  });
  expect(requests[1].messages.at(-1).text.isWellFormed()).toBe(true);
});

test('reads only a bounded part of the largest result', () => {
  let read = 0;
  const countTokens = (text) => {
    read += text.length;
    return text.length / 4;
  };
  const { on } = truncate.watch(truncate.options.parse({}), { countTokens });
  expect(on['call-finished']({ text: 'x'.repeat(LIMITS.resultBytes) }).rewrite.kind).toBe('cut');
  expect(read).toBeLessThan(200_000);
});
