import fc from 'fast-check';
import { expect, it } from 'vitest';
import { KEY } from '../../models/providers/testing/harness';
import { createScrubber } from './scrub';

it.each([
  [KEY, `key=${KEY};`, 'key=[key];'],
  [KEY, `ends in ${KEY.slice(-9)}`, 'ends in [key]'],
  [KEY, 'Your key ****1Jd5 is wrong', 'Your key **[key] is wrong'],
  [KEY, 'The task-list: 订单不存在', 'The task-list: 订单不存在'],
  ['sk-no-key-required', 'An id is required.', 'An id is required.'],
  ['none', 'There are none.', 'There are none.'],
  ['', 'No key.', 'No key.'],
])('with the key %j, %j becomes %j', (key, text, clean) => {
  expect(createScrubber(key).text(text)).toBe(clean);
});

it('hides even a short key in an error', () => {
  expect(createScrubber('abc1').error('Bad key: abc1.')).toBe('Bad key: [key].');
});

it('hides the same echoes however a stream is split', () => {
  const scrub = createScrubber(KEY);
  const word = fc.constantFrom(KEY, KEY.slice(4, 15), KEY.slice(0, 5), '***1Jd5', 'ask', '订单');
  const property = fc.property(fc.array(word), fc.integer({ min: 1, max: 12 }), (words, size) => {
    const text = words.join(' ');
    let shown = '';
    const stream = scrub.stream((piece) => {
      shown += piece;
    });
    for (let at = 0; at < text.length; at += size) stream.push(text.slice(at, at + size));
    stream.flush();
    expect(shown).toBe(scrub.text(text));
  });
  fc.assert(property, { seed: 1 });
});
