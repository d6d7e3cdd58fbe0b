import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { unmetExpectations } from '../lib/analysis/expect';
import { eventSchema } from '../lib/formats/event-schema';
import { readScenario } from '../lib/formats/scenario-file';
import { runScenario } from '../lib/runner/testing/run-scenario';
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
