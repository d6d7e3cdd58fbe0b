import { expect, test } from 'vitest';
import { createMonitor } from './monitor';
import { approval } from './rules/approval';
import { budget } from './rules/budget';
import { duplicateEffect } from './rules/duplicate-effect';
import { maxSteps } from './rules/max-steps';
import { toolQuota } from './rules/tool-quota';
import { validCall } from './rules/valid-call';
import { call, playStory, takes, times, tool } from './testing/story';

const told = (fired) => fired.map(({ guard, action }) => `${guard} ${action}`);

test('all firings are recorded, and the strongest wins', async () => {
  const { fired, results } = await playStory(approval, {
    alongside: [[validCall]],
    tools: [tool('pay', 'destructive', takes('id'))],
    steps: [call('pay', '{')],
  });
  expect(told(fired)).toEqual(['approval ask', 'valid-call block']);
  expect(results[0].outcome).toBe('blocked');
});

test('of equally strong firings, the first guard wins', async () => {
  const story = { options: { limit: 1 }, alongside: [[budget, { usd: 0.02 }]], steps: [call('read')] };
  const { fired, ended } = await playStory(maxSteps, story);
  expect(told(fired)).toEqual(['max-steps stop', 'budget stop']);
  expect(ended.stoppedBy).toBe('max-steps');
});

test('a firing names its limit, value, call and evidence, and nothing of the policy', async () => {
  const { fired } = await playStory(toolQuota, { options: { total: 1 }, steps: times(4, call('read')) });
  const texts = { message: expect.any(String), advice: expect.any(String) };
  const figures = { step: 4, call: 4, limit: 1, value: 2, evidence: [2, 3, 4] };
  expect(fired.at(-1)).toEqual({ guard: 'tool-quota', action: 'stop', ...figures, ...texts });
});

const fail = () => {
  throw new Error('no luck');
};

test.each([
  ['as it starts', fail],
  ['at an event', () => ({ on: { 'call-proposed': fail } })],
])('a guard that throws %s fails the run by name, and no call runs', async (_when, watch) => {
  const { ended, results } = await playStory({ ...approval, watch }, { steps: [call('read')] });
  expect(ended).toMatchObject({ status: 'failed', reason: 'The approval guard failed: no luck' });
  expect(results.filter(({ outcome }) => outcome === 'ok')).toEqual([]);
});

test('a fresh monitor finds the same in the log as the live one did', async () => {
  const { run, log, fired } = await playStory(toolQuota, {
    options: { total: 3 },
    alongside: [[approval], [duplicateEffect], [budget, { usd: 0.06 }]],
    tools: [tool('pay', 'destructive')],
    steps: times(9, call('pay')),
  });
  const monitor = createMonitor(run.setup.guards);
  expect(new Set(fired.map(({ guard }) => guard)).size).toBe(4);
  expect(log.flatMap((event) => monitor.push(event))).toEqual(fired);
  expect(monitor.gauges()).toEqual(run.monitor.gauges());
});
