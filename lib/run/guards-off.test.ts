import { expect, test } from 'vitest';
import { maxSteps } from '../guards/rules/max-steps';
import { call, playStory } from '../guards/testing/story';
import { exampleScenario } from '../lessons';
import { costByStep, projectNight, runWithoutGuards, withGuardsOff } from './guards-off';
import { prepareInput, runScenario } from './testing/run-scenario';
import { timelineRows } from './timeline';

test("a sub-agent's steps are charged to them, and not to the step that called it", async () => {
  const { log } = await playStory(maxSteps, {
    agents: [{ name: 'helper', system: '', tools: ['read'] }],
    steps: [call('helper', { task: 'Go.' }), call('read'), 'Read.', 'Done.'],
  });
  expect(costByStep(log)).toEqual([0, 0.011, 0.022, 0.033, 0.044]);
});

const loop = exampleScenario('missing-order');

test('a night is projected to within 2% of what the run really costs in that time', async () => {
  const slow = { ...loop, tools: loop.tools.map((tool) => ({ ...tool, latencyMs: 25_000 })) };
  const night = projectNight((await runWithoutGuards(await prepareInput(slow))).log);
  const unguarded = withGuardsOff(slow);
  const real = await runScenario({ ...unguarded, guards: { ...unguarded.guards, deadline: { seconds: 8 * 3600 } } });
  expect(real.steps).toBeGreaterThan(600);
  expect(Math.abs(night.steps / real.steps - 1)).toBeLessThan(0.02);
  expect(Math.abs(night.usd / real.costUsd - 1)).toBeLessThan(0.02);
});

test('no projected step costs more than a full context', async () => {
  const { steps, usd, contextTokens } = projectNight((await runWithoutGuards(await prepareInput(loop))).log);
  const fullStep = (contextTokens * 2.5) / 1e6;
  expect(usd / steps).toBeLessThan(fullStep);
  expect(usd / steps).toBeGreaterThan(fullStep * 0.8);
});

test('a first failure is not yet called stuck', async () => {
  const markers = timelineRows((await runScenario(loop)).log).flatMap((row) => row.marker ?? []);
  expect(markers.slice(0, 3)).toEqual(['no progress', 'stuck', 'stuck']);
});
