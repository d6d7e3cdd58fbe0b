import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GUARDS } from '../../lib/guards/registry';
import { unmetExpectations } from '../../lib/run/expect';
import { runScenario } from '../../lib/run/testing/run-scenario';
import { readScenario } from '../../lib/scenario/yaml/scenario-file';
import { guardReference } from './guards';
import { libraryReference } from './library';
import { PAGES } from './pages';
import { EXAMPLE } from './scenario';

test.each(PAGES)('$path is up to date (if not, run `npm run docs`)', ({ path, text }) => {
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('every guard has its section, in the order that breaks ties', () => {
  expect(guardReference().match(/(?<=^### ).*/gm)).toEqual(GUARDS.map(({ id }) => id));
});

test.each(['lib/library/types.ts', 'lib/library/ai-sdk/api.ts'])('every type and member of %s is listed', (file) => {
  const names = readFileSync(file, 'utf8').match(
    /(?<=^export (interface|type|class) |^ {2}(readonly )?)\w+(?=[?:( <])/gm,
  );
  const page = libraryReference();
  expect(
    names.filter((name) => name !== 'readonly' && !new RegExp(`(### |\`|\n  (readonly )?)${name}\\b`).test(page)),
  ).toEqual([]);
});

test('the example scenario runs, and meets its own expectations', async () => {
  const { input, scenario } = readScenario(EXAMPLE);
  const result = await runScenario(input);
  expect(unmetExpectations(scenario.expect, result, result.log)).toEqual([]);
  expect(result.answer).toContain('shipped');
});
