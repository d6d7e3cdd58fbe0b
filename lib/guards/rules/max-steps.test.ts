import { expect, test } from 'vitest';
import { call, playStory, tableOf, times } from '../testing/story';
import { maxSteps } from './max-steps';

const fourSteps = [...times(3, (page) => call('read', { page })), 'Here it is.'];

tableOf(maxSteps, [
  { name: 'an answer on the last step', options: { limit: 4 }, steps: fourSteps, status: 'answered', gauge: 4 },
  {
    name: 'a four-step task with three steps',
    options: { limit: 3 },
    steps: fourSteps,
    fires: ['stop at 3'],
    says: 'took 3 steps, the limit is 3',
    status: 'stopped',
    outcomes: ['ok', 'ok', 'ok'],
  },
  { name: 'parallel calls are one step', options: { limit: 2 }, steps: [times(5, call('read')), 'Done.'] },
  { name: 'the default limit', steps: times(20, call('read')), fires: ['stop at 15'] },
  {
    name: 'a note, once',
    options: { limit: 1, action: 'note' },
    steps: fourSteps,
    fires: ['note at 1'],
    status: 'answered',
  },
  {
    name: 'a closing report is not a step',
    options: { limit: 2 },
    modelReport: true,
    steps: fourSteps,
    fires: ['stop at 2'],
    gauge: 2,
  },
  {
    name: 'a person says no',
    options: { limit: 2, action: 'ask' },
    steps: fourSteps,
    fires: ['ask at 2'],
    status: 'stopped',
  },
  {
    name: 'a person says go on',
    options: { limit: 2, action: 'ask' },
    goOn: true,
    steps: fourSteps,
    fires: ['ask at 2', 'ask at 3'],
    status: 'answered',
  },
]);

test('a nudge reaches the model in the turn that it grants', async () => {
  const { requests, fired } = await playStory(maxSteps, {
    options: { limit: 1, action: ['nudge', 'stop'] },
    steps: fourSteps,
  });
  expect(fired.map(({ action }) => action)).toEqual(['nudge', 'stop']);
  expect(requests.at(-1).messages.at(-1).text).toContain('Answer now');
});
