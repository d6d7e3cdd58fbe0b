import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { eventSchema } from '../lib/core/event-schema';
import { unmetExpectations } from '../lib/run/expect';
import { runScenario } from '../lib/run/testing/run-scenario';
import { readScenario } from '../lib/scenario/yaml/scenario-file';
import { EXAMPLE, PAGE, scenarioReference } from './scenario-reference';

test('docs/scenario.md is up to date (if not, run `npm run docs`)', () => {
  expect(readFileSync(PAGE, 'utf8')).toBe(scenarioReference());
});

test('its example runs, and meets its own expectations', async () => {
  const { input, scenario } = readScenario(EXAMPLE);
  const result = await runScenario(input);
  expect(unmetExpectations(scenario.expect, result, result.log)).toEqual([]);
  expect(result.answer).toContain('shipped');
});

test('docs/links.md describes every event of a run log', () => {
  const page = readFileSync(new URL('links.md', PAGE), 'utf8');
  const types = eventSchema.options.map(({ shape }) => shape.type.value);
  expect(types.filter((type) => !page.includes(`| \`${type}\` |`))).toEqual([]);
});
