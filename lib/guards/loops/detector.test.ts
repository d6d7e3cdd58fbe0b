import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../core/limits';
import { cycle } from '../rules/cycle';
import { failure } from '../rules/failure';
import { noProgress } from '../rules/no-progress';
import { repeat } from '../rules/repeat';
import { staleRead } from '../rules/stale-read';
import { call, fails, playStory, times, tool } from '../testing/story';

const play = (steps, more = {}) =>
  playStory(repeat, { steps, alongside: [[cycle], [noProgress], [failure], [staleRead]], ...more });
const firings = ({ fired }) => fired.map(({ guard, action, step }) => `${guard} ${action} at ${step}`);

test('a plain repeat is left to repeat, but not if repeat only takes notes', async () => {
  const steps = times(9, fails('get'));
  expect(firings(await play(steps, { options: { threshold: 6 } }))).toEqual(['repeat nudge at 6', 'repeat stop at 8']);
  expect((await play(steps, { options: { action: 'note' } })).ended.stoppedBy).toBe('failure');
});

test('a guard that is set to stop does so at its own threshold, whoever else knows the loop', async () => {
  const alongside = [[noProgress, { steps: 2, action: 'stop' }]];
  const story = await playStory(repeat, {
    steps: times(9, call('get', {}, 'Same')),
    options: { threshold: 8 },
    alongside,
  });
  expect(firings(story)).toEqual(['no-progress stop at 3']);
});

test('edits that undo each other are left to cycle, however much is checked between them', async () => {
  const edit = (size, verdict) => [call('set', { size }), call('view', {}, `Size ${size}`), call('check', {}, verdict)];
  const steps = times(4, [edit(6, 'Too small'), edit(8, 'Too wide')]).flat(2);
  const { ended } = await play(steps, { tools: [tool('set', 'modify'), tool('view'), tool('check')] });
  expect(ended.stoppedBy).toBe('cycle');
});

test('a result of the largest size is still known when it comes again', async () => {
  const huge = 'row 1\n'.repeat(LIMITS.resultBytes / 6);
  expect((await play(times(6, call('dump', {}, huge)))).ended.stoppedBy).toBe('repeat');
});

test('no call or result makes a Loops guard throw', async () => {
  const anyCall = fc
    .tuple(
      fc.constantFrom(call, fails),
      fc.constantFrom('read', 'write', 'sleep'),
      fc.oneof(fc.dictionary(fc.string(), fc.jsonValue()), fc.string()),
      fc.oneof(fc.string({ unit: 'binary' }), fc.json(), fc.record({ error: fc.jsonValue() })),
    )
    .map(([make, ...parts]) => make(...parts));
  const tools = [tool('read'), tool('write', 'modify'), tool('sleep')];
  const neverThrows = fc.asyncProperty(fc.array(anyCall), async (steps) => {
    const { fired } = await play([...steps, ...steps], { tools });
    expect(fired.filter(({ crashed }) => crashed)).toEqual([]);
  });
  await fc.assert(neverThrows, { seed: 1, numRuns: 60 });
});
