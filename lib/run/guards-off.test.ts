import { expect, test } from 'vitest';
import { maxSteps } from '../guards/rules/max-steps';
import { call, playStory } from '../guards/testing/story';
import { costByStep } from './guards-off';

test("a sub-agent's steps are charged to them, and not to the step that called it", async () => {
  const { log } = await playStory(maxSteps, {
    agents: [{ name: 'helper', system: '', tools: ['read'] }],
    steps: [call('helper', { task: 'Go.' }), call('read'), 'Read.', 'Done.'],
  });
  expect(costByStep(log)).toEqual([0, 0.011, 0.022, 0.033, 0.044]);
});
